// The front page: a card for each scenario of the game files that its sections name.

const GROUND = { "=": "#faf0c8", "+": "#b99a6c", ":": "#d8cca6", "*": "#a5c48b", "~": "#a6cce3", "#": "#9b9791" };
const OPEN = "#e7e5cf";
const OBSTACLE = "#8a8070";
const SIDES = { red: "#d63c2f", blue: "#2468d4" };
const PICTURE = [560, 320];

function drawMap(canvas, scenario, showsArmies) {
  const number = (element, name) => Number(element.getAttribute(name));
  const tiles = [number(scenario, "width"), number(scenario, "height")];
  [canvas.width, canvas.height] = PICTURE;
  const pen = canvas.getContext("2d");
  const scale = Math.min(PICTURE[0] / tiles[0], PICTURE[1] / tiles[1]);
  const [left, top] = PICTURE.map((side, axis) => (side - scale * tiles[axis]) / 2);
  const fill = (colour, x, y, width = 1, height = 1) => {
    pen.fillStyle = colour;
    pen.fillRect(Math.floor(left + x * scale), Math.floor(top + y * scale), Math.ceil(width * scale), Math.ceil(height * scale));
  };
  fill(OPEN, 0, 0, ...tiles);
  scenario.querySelectorAll("terrain > row").forEach((row, y) => {
    [...row.textContent].forEach((symbol, x) => symbol in GROUND && fill(GROUND[symbol], x, y));
  });
  scenario.querySelectorAll("obstacle").forEach((it) => fill(OBSTACLE, number(it, "x"), number(it, "y")));
  for (const army of showsArmies ? scenario.querySelectorAll("army") : []) {
    pen.fillStyle = SIDES[army.getAttribute("side")];
    for (const man of army.querySelectorAll("general, colonel, captain, grunt")) {
      pen.beginPath();
      pen.arc(left + (number(man, "x") + 0.5) * scale, top + (number(man, "y") + 0.5) * scale, Math.max(2.5, 0.55 * scale), 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

function card(file, scenario, isPlayed) {
  const card = document.querySelector("template").content.cloneNode(true);
  const battle = new URLSearchParams({ file, scenario: scenario.getAttribute("id") });
  const addresses = { play: `player.html#${battle}&start`, watch: `player.html#${battle}`, edit: `studio.html#${battle}` };
  card.querySelectorAll("[data-to]").forEach((link) => (link.href = addresses[link.dataset.to]));
  if (!isPlayed) {
    card.querySelector("[data-to=play]").remove();
    card.querySelector("[data-to=watch]").classList.add("go");
  }
  card.querySelector(".map").href = card.querySelector(".go").href;
  card.querySelector("h3").textContent = scenario.getAttribute("name");
  card.querySelector("p").textContent = scenario.querySelector("description")?.textContent ?? "";
  drawMap(card.querySelector("canvas"), scenario, !isPlayed);
  return card;
}

async function fillSection(section) {
  const cards = section.appendChild(document.createElement("div"));
  cards.className = "cards";
  for (const file of section.dataset.files.split(" ")) {
    const game = new DOMParser().parseFromString(await (await fetch(`media/${file}.xml`)).text(), "text/xml");
    game.querySelectorAll("scenario").forEach((it) => cards.append(card(file, it, "played" in section.dataset)));
  }
}

document.querySelectorAll("section").forEach(fillSection);
