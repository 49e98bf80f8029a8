// What the programs ask of the page. `player/src/shell/host/browser.rs` declares each function.

import { showFailure } from "./curtain.js";
import { forget, keep, storageFailure } from "./store.js";

/** A page has 4 GB of memory in all, and holds a file several times over while it reads it. */
const LARGEST_FILE_MB = 256;

/** Bytes. A browser may refuse a larger state in its history. */
const LARGEST_IN_HISTORY = 10e6;

const make = (name, properties) => Object.assign(document.createElement(name), properties);

/** Each name with its bytes. A game file comes before the files that it names. */
export async function readFiles(list) {
  const isGame = (file) => file.name.toLowerCase().endsWith(".xml");
  const files = [...list].sort((a, b) => isGame(b) - isGame(a));
  const large = files.find((file) => file.size > LARGEST_FILE_MB * 1e6);
  try {
    if (large) throw new Error(`${large.name} is past a browser's limit of ${LARGEST_FILE_MB} MB. The desktop programs take more.`);
    return await Promise.all(files.map(async (file) => [file.name, await file.arrayBuffer()]));
  } catch (error) {
    alert(error.message);
    return [];
  }
}

// Unlike a timer, a message is not slowed in a tab that is hidden.
const tasks = new MessageChannel();
const waiting = [];
tasks.port1.onmessage = () => waiting.shift()();

/** That lists the saved games, whereas the address as it is would start this one afresh. */
function reloadToTheStartScreen() {
  const asked = new URLSearchParams(location.hash.slice(1));
  ["play", "turn", "unit"].forEach((name) => asked.delete(name));
  if (asked.has("file") || asked.has("game")) asked.set("start", "");
  else [...asked.keys()].forEach((name) => asked.delete(name));
  history.replaceState(history.state, "", `#${asked}`);
}

let isHeldOpen = false;
addEventListener("beforeunload", (event) => isHeldOpen && event.preventDefault());

/** `module` is the compiled program, which a Player over this page shares. */
export const host = (module, folder) => ({
  keep(path, bytes) {
    keep(path, bytes);
    if (path.startsWith("/kept/games/") && !frameElement?.handover) reloadToTheStartScreen();
  },
  forget,
  storageFailure,
  ownFolder: () => folder,
  holdOpen: (hasUnsavedWork) => (isHeldOpen = hasUnsavedWork),
  setTitle: (title) => (document.title = title),
  playerAddress: () => new URL("player.html", location.href).href,
  toggleFullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),

  reopenAtReload(name, bytes) {
    const isKept = name && bytes.length <= LARGEST_IN_HISTORY;
    history.replaceState({ folder, file: isKept ? [name, bytes.slice()] : undefined }, "");
  },

  nextTask: () =>
    new Promise((resolve) => {
      waiting.push(resolve);
      tasks.port2.postMessage(null);
    }),

  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  pick: (extensions) =>
    new Promise((resolve) => {
      // A Tiled map names other files, of any kind.
      const accept = extensions.includes("tmx") ? "" : extensions.split(" ").map((it) => `.${it}`).join();
      const input = make("input", { type: "file", multiple: true, accept });
      input.onchange = () => resolve(readFiles(input.files));
      input.oncancel = () => resolve([]);
      input.click();
    }),

  openPlayer(name, bytes, flags) {
    const over = make("div", { id: "over" });
    const close = () => {
      over.remove();
      document.querySelector("canvas").focus();
    };
    const frame = make("iframe", { src: `player.html${location.search}`, title: "ARES Player", allow: "fullscreen" });
    frame.handover = { module, name, bytes: bytes.slice(), flags, close };
    const leave = () => frame.contentWindow.aresHost?.mayLeave() !== false && close();
    over.append(make("button", { textContent: "‹ Back to Studio", onclick: leave }), frame);
    document.getElementById("over")?.remove();
    document.body.append(over);
  },

  mayLeave: () => !isHeldOpen || confirm("This battle has orders of yours that are not saved. Leave it?"),

  close() {
    isHeldOpen = false;
    if (frameElement?.handover) frameElement.handover.close();
    else location.assign("./");
  },

  fail(reason) {
    isHeldOpen = false;
    const isStudio = document.body.dataset.program === "studio";
    const edits = isStudio && !storageFailure() ? " Your edits are kept: reload to go on with them." : "";
    showFailure(`ARES has stopped: ${reason}.${edits}`);
  },
});
