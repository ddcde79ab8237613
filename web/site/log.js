// A write-ahead log in local storage. That answers at once, which IndexedDB does not, and holds about 5 MB.
// Its keys and values are a stored format, and have to stay.

import { fromBase64 } from "./bytes.js";

/**
 * @typedef {import("./database.js").Version} Version
 * @typedef {{key: string, value: string}} Entry
 */

const [TEXT, PACKED, DELETED] = ["text:", "zlib:", "deleted"];
/** No browser would take more. */
const LONGEST = 10 << 20;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true, fatal: true })];

/** Null where the browser blocks it. */
const storage = (() => {
  try {
    return window.localStorage;
  } catch {
    return null;
  }
})();

/**
 * Each with the rest of its key.
 * @param {string} prefix
 */
function entries(prefix) {
  return Object.keys(storage ?? {}).flatMap((key) => {
    const value = key.startsWith(prefix) ? storage?.getItem(key) : null;
    return typeof value === "string" ? [{ rest: key.slice(prefix.length), entry: { key, value } }] : [];
  });
}

/** @param {string} name The database's. */
export function prefixOf(name) {
  return `log:${name}/`;
}

/**
 * Each write has a key of its own, so no tab can remove a newer one than it means to.
 * @param {string} name
 * @param {string} path
 * @param {Version} version
 * @returns {Entry | null} Null if it is not text, or there is no room.
 */
export function add(name, path, { bytes, stamp }) {
  if (!storage || (bytes?.length ?? 0) > LONGEST) return null;
  try {
    const entry = { key: `${prefixOf(name)}${stamp}/${path}`, value: bytes ? TEXT + decoder.decode(bytes) : DELETED };
    storage.setItem(entry.key, entry.value);
    return entry;
  } catch {
    return null;
  }
}

/** @param {Entry[]} done */
export function remove(done) {
  for (const { key, value } of done) {
    // A tab of version 1 may have written there again.
    if (storage?.getItem(key) === value) storage.removeItem(key);
  }
}

/**
 * What any tab has logged, living or not.
 * @param {string} name
 */
export function read(name) {
  return entries(prefixOf(name)).map(({ rest, entry }) => {
    const bytes = entry.value === DELETED ? null : encoder.encode(entry.value.slice(TEXT.length));
    const slash = rest.indexOf("/");
    return { path: rest.slice(slash + 1), version: { bytes, stamp: Number(rest.slice(0, slash)) }, entry };
  });
}

/**
 * The files of version 1, which kept all of them in local storage. A damaged one has no bytes.
 * @param {string} name
 */
export function readVersion1(name) {
  return Promise.all(
    entries(`${name}/`).map(async ({ rest, entry }) => ({ path: rest, bytes: await unpack(entry.value), entry })),
  );
}

/** @param {string} value */
async function unpack(value) {
  if (value.startsWith(TEXT)) return encoder.encode(value.slice(TEXT.length));
  if (!value.startsWith(PACKED)) return null;
  const inflater = new DecompressionStream("deflate");
  try {
    const packed = new Blob([fromBase64(value.slice(PACKED.length))]);
    return new Uint8Array(await new Response(packed.stream().pipeThrough(inflater)).arrayBuffer());
  } catch {
    return null;
  }
}
