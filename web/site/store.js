// The files that stay in the browser: unsaved edits and saved games.

const UNSAVED = "/kept/unsaved/";
/** How long the page from before a reload may take to let go of its folder. */
const HANDOVER_MS = 1000;

let database = null;
let failure;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Resolves to whether it is now this page's, until the page goes. Over plain HTTP there are no locks. */
const lock = (name) =>
  new Promise((resolve) => {
    if (!navigator.locks) return resolve(true);
    const hold = () => new Promise(() => resolve(true));
    navigator.locks.request(name, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold).catch(() => resolve(false));
  });

/** Its name is in the tab's history, so a reload finds it, and a tab that was duplicated finds it taken. */
export async function claimFolder() {
  let folder = history.state?.folder;
  if (!folder || !(await lock(folder))) {
    folder = crypto.getRandomValues(new Uint32Array(2)).join("-");
    await lock(folder);
    history.replaceState({ ...history.state, folder }, "");
  }
  return folder;
}

/** Each path with its bytes, the oldest first, but for the edits of other tabs that are open. */
export async function keptFiles(ownFolder) {
  try {
    const opening = indexedDB.open("ares", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    database = await done(opening);
    const files = await done(database.transaction("files").objectStore("files").getAll());
    const taken = ((await navigator.locks?.query())?.held ?? []).map((it) => it.name).filter((it) => it !== ownFolder);
    const free = files.filter(({ path }) => !taken.some((folder) => path.startsWith(`${UNSAVED}${folder}/`)));
    return free.sort((a, b) => a.time - b.time).map(({ path, bytes }) => [path, bytes]);
  } catch (error) {
    failure = `the browser gives this page no storage (${error.message})`;
    return [];
  }
}

function change(how) {
  if (!database) return;
  const transaction = database.transaction("files", "readwrite");
  transaction.oncomplete = () => (failure = undefined);
  transaction.onabort = () => (failure = `the browser's storage refused it (${transaction.error?.name})`);
  how(transaction.objectStore("files"));
}

// The bytes are a view of the program's memory, all of which would be stored with them.
export const keep = (path, bytes) => change((files) => files.put({ path, bytes: bytes.slice(), time: Date.now() }));
export const forget = (path) => change((files) => files.delete(path));
export const storageFailure = () => failure;
