// The files of an exported game. What its player stores lies over them.

import { keepApart } from "./storage.js";

/** @type {Map<string, string>} By path, in Base64. */
const files = new Map();

/** Does nothing on the site that `web/build` makes. */
export async function load() {
  const name = document.body.dataset.game;
  if (!name) return;
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  /** @type {{id: string, files: Record<string, string>}} */
  const game = await response.json();
  keepApart(game.id);
  for (const [path, content] of Object.entries(game.files)) files.set(path, content);
}

/** @param {string} key */
export function shipped(key) {
  return files.get(key) ?? null;
}

/** @param {string} prefix */
export function shippedKeys(prefix) {
  return [...files.keys()].filter((key) => key.startsWith(prefix));
}
