// What covers the canvas while the program loads, and once it has failed.

const curtain = document.getElementById("curtain");
const [bar, words, ways] = ["progress", "p", "nav"].map((name) => curtain.querySelector(name));
ways.querySelector("button").onclick = () => location.reload();

let hasFailed = false;

export function showProgress(text, share) {
  if (hasFailed) return;
  words.textContent = text;
  bar.value = share;
}

export function raise() {
  curtain.hidden = !hasFailed;
}

/** The first failure is the cause, so it stays. */
export function showFailure(text) {
  if (hasFailed) return;
  hasFailed = true;
  words.textContent = text;
  words.classList.toggle("faults", text.includes("-->"));
  [curtain.hidden, bar.hidden, ways.hidden] = [false, true, false];
}
