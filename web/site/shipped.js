// The files of an exported game. What its player stores lies over them.

import { fromBase64 } from "./bytes.js";

/** @type {Map<string, Uint8Array<ArrayBuffer>>} By path. */
export const shipped = new Map();

/** Gives the game's id, or nothing on the site that `web/build` makes. */
export async function loadShipped() {
  const name = document.body.dataset.game;
  if (!name) return undefined;
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  /** @type {{id: string, files: Record<string, string>}} */
  const game = await response.json();
  for (const [path, content] of Object.entries(game.files)) shipped.set(path, fromBase64(content));
  return game.id;
}
