// The game's files, in local storage. It answers at once, so a save that fails is known to have failed.

let root = "glassmind/";

/**
 * Gives an exported game storage of its own, as many games may share one host.
 * @param {string} id
 */
export function keepApart(id) {
  root = `glassmind-games/${id}/`;
}

/** @param {string} key */
export function wholeKey(key) {
  return root + key;
}

/**
 * What the browser would not store, kept for a download until the page closes.
 * @type {Map<string, {entry: string, isDownloaded: boolean}>}
 */
export const held = new Map();

/** Null where the browser blocks it. */
const storage = (() => {
  try {
    return window.localStorage;
  } catch {
    return null;
  }
})();

export const isBlocked = storage === null;

/** @param {string} key */
export function stored(key) {
  return storage?.getItem(root + key) ?? null;
}

/** @param {string} prefix */
export function storedKeys(prefix) {
  const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(root + prefix));
  return keys.map((key) => key.slice(root.length));
}

/**
 * @param {string} key
 * @param {string} entry
 * @returns {string | null} Why it was not stored.
 */
export function store(key, entry) {
  if (storage === null) return "the browser blocks storage for this site";
  try {
    storage.setItem(root + key, entry);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? "the browser's storage is full" : `the browser's storage failed (${error})`;
  }
  held.delete(key);
  return null;
}

/** @param {string} key */
export function remove(key) {
  storage?.removeItem(root + key);
  held.delete(key);
}
