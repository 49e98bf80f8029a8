// Loads the program, and starts Studio or the Player as the page's address says.

import init, { dropFiles, startPlayer, startStudio, takeIn } from "./ares_web.js";
import { raise, showFailure, showProgress } from "./curtain.js";
import { host, readFiles } from "./host.js";
import { packedBytes } from "./size.js";
import { claimFolder, keptFiles } from "./store.js";

const NO_GRAPHICS =
  "ARES needs WebGPU or WebGL 2, and this browser gives it neither. Turn on graphics acceleration in its settings, " +
  "or use a current Chrome, Edge, Firefox or Safari.";

/** What Studio has given to the Player that lies over it. */
const handover = frameElement?.handover;
const fragment = location.hash.slice(1);
const asked = new URLSearchParams(fragment);
const isStudio = document.body.dataset.program === "studio";

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} cannot be fetched (${response.status})`);
  return response;
}

/** It is unpacked here, since a plain web host may compress nothing. */
async function download() {
  let bytes = 0;
  const megabytes = (count) => (count / 1e6).toFixed(1);
  const count = new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      showProgress(`Loading: ${megabytes(bytes)} of ${megabytes(packedBytes)} MB`, bytes / packedBytes);
      next.enqueue(chunk);
    },
  });
  const program = (await fetched("ares.bin")).body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(program, { headers: { "Content-Type": "application/wasm" } }));
}

/** The name and the bytes of the game file to open, unless the program is to choose or the link carries one. */
async function game() {
  if (handover) return [handover.name, handover.bytes];
  if (history.state?.file) return history.state.file;
  const name = asked.get("file");
  if (name === null) return undefined;
  if (!/^[\w-]+$/.test(name)) throw new Error("the link's file must be the plain name of one in the site's media folder");
  return [`${name}.xml`, await (await fetched(`media/${name}.xml`)).arrayBuffer()];
}

/** A canvas that has had one kind of graphics can have no other, so each try gets its own. */
async function show(file, onlyWebgl) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  try {
    const flags = handover?.flags ?? (asked.has("start") ? ["--start-screen"] : []);
    if (isStudio) await startStudio(canvas, onlyWebgl, file ? "" : fragment, file, asked.get("scenario") ?? undefined);
    else await startPlayer(canvas, onlyWebgl, fragment, file, flags);
    canvas.addEventListener("webglcontextlost", () => aresHost.fail("the graphics device was lost"));
    return canvas;
  } catch (error) {
    canvas.remove();
    if (error instanceof Error) throw error;
    if (onlyWebgl) throw new Error(`${NO_GRAPHICS}\n\n(${error})`);
    return show(file, true);
  }
}

function takeOverInput() {
  // Before the canvas hears of them.
  const first = { capture: true };
  addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopPropagation();
    readFiles(event.dataTransfer.files).then(dropFiles);
    event.target.dispatchEvent(new DragEvent("dragleave"));
  }, first);
  // The programs' keys that a browser has its own use for. Ctrl+R still reloads.
  addEventListener("keydown", (event) => {
    const isCommand = (event.ctrlKey || event.metaKey) && /^[1-7dosyz]$/i.test(event.key);
    if (isCommand || /^F[1-9]$/.test(event.key) || (event.key === "/" && event.target.tagName === "CANVAS")) event.preventDefault();
  }, first);
}

addEventListener("hashchange", () => location.reload());
try {
  showProgress("Loading", 0);
  const folder = isStudio ? await claimFolder() : "";
  const [module, file, kept] = await Promise.all([handover?.module ?? download(), game(), keptFiles(folder)]);
  showProgress("Starting", 1);
  globalThis.aresHost = host(module, folder);
  await init({ module_or_path: module });
  takeIn(file ? [...kept, file] : kept);
  const canvas = await show(file?.[0], new URLSearchParams(location.search).has("webgl"));
  takeOverInput();
  raise();
  canvas.focus();
} catch (error) {
  showFailure(error.message.replace(/^[a-z]/, (first) => first.toUpperCase()));
}
