// Which stored files a living tab is using. The browser frees a tab's locks however that tab ends.

import { wholeKey } from "./storage.js";

/** Only a secure page has locks: one on https, or on this machine. */
const locks = /** @type {LockManager | undefined} */ (navigator.locks);

/**
 * What other tabs held when this one started. The game cannot wait for an answer in the middle of a frame.
 * @type {Set<string | undefined>}
 */
let elsewhere = new Set();

/** @type {Map<string, () => void>} */
const releases = new Map();

export async function lookAtOtherTabs() {
  // A browser that blocks storage refuses this too, and then has no files to claim.
  const state = await locks?.query().catch(() => undefined);
  elsewhere = new Set(state?.held?.map((lock) => lock.name));
}

/**
 * @param {string} key
 * @returns {string | null} Null if another tab has it.
 */
export function claim(key) {
  if (elsewhere.has(wholeKey(key))) return null;
  const released = new Promise((resolve) => releases.set(key, () => resolve(undefined)));
  locks?.request(wholeKey(key), () => released).catch(() => undefined);
  return "";
}

/** @param {string} key */
export function release(key) {
  releases.get(key)?.();
  releases.delete(key);
}
