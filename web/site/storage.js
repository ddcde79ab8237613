// The player's files. The game cannot wait in the middle of a frame, so all of them are held in memory.
//
// A write goes into the log at once, and leaves it when the database has it. So a tab can end at any moment, and the
// next start finishes what it began. The files of version 1 move over in the same way.

import { areSame } from "./bytes.js";
import { Database } from "./database.js";
import { causeOf } from "./elements.js";
import * as log from "./log.js";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {import("./database.js").Version} Version
 * @typedef {{version: Version, isLogged: boolean, entries: import("./log.js").Entry[]}} Change
 *   `entries` can leave local storage once the database has `version`.
 */

const RETRY_MS = 2000;

/** @type {Map<string, Version>} */
const files = new Map();
/** @type {Map<string, Change>} What the database does not have yet. */
const pending = new Map();
/** @type {Map<string, Bytes>} What the game was told could not be written, kept for a download. */
const refused = new Map();
const events = new EventTarget();

let database = new Database("glassmind");
/** @type {BroadcastChannel | undefined} */
let otherTabs;
let isFlushing = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** Whether the database could not be read. Nothing is written then, as it might replace a file that is not seen. */
export let isBlocked = false;
/** Why the database is failing, if it is. */
export let fault = "";

/** @param {() => void} listener Called whenever anything here has changed. */
export function watch(listener) {
  events.addEventListener("change", listener);
}

function tell() {
  events.dispatchEvent(new Event("change"));
}

/** @param {unknown} error */
function describe(error) {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "the browser's storage is full";
  if (name === "SecurityError") return "the browser blocks storage for this site";
  return `the browser's storage has failed (${causeOf(error)})`;
}

/**
 * Call once, before the game starts.
 * @param {string | undefined} game An exported game's id. It has storage of its own, as many may share one host.
 * @returns {Promise<{unreadable: string[], setAside: string[]}>} What the player should be told of.
 */
export async function open(game) {
  if (game) database = new Database(`glassmind-games/${game}`);
  otherTabs = new BroadcastChannel(database.name);
  const lookAgain = () => isBlocked || catchUp().catch(() => undefined);
  otherTabs.addEventListener("message", lookAgain);
  window.addEventListener("storage", ({ key }) => key?.startsWith(log.prefixOf(database.name)) && lookAgain());
  // A tab that the browser has put to sleep may have missed those.
  document.addEventListener("visibilitychange", () => document.hidden || lookAgain());

  const old = await log.readVersion1(database.name);
  const unreadable = await catchUp().catch((error) => {
    isBlocked = true;
    fault = describe(error);
    takeIn(log.read(database.name));
    return [];
  });
  const setAside = old.flatMap(moveOver);
  await flush();
  tell();
  return { unreadable, setAside };
}

/** Takes in what other tabs have written, and what ended ones have left. Gives the paths that cannot be read. */
async function catchUp() {
  // In this order, a file that moves meanwhile is found in one of the two.
  const logged = log.read(database.name);
  const { versions, unreadable } = await database.newer(files);
  for (const [path, version] of versions) learn(path, version);
  takeIn(logged);
  changed();
  return unreadable;
}

/** @param {ReturnType<typeof log.read>} logged */
function takeIn(logged) {
  for (const { path, version, entry } of logged) {
    const change = pending.get(path);
    if (learn(path, version)) pending.set(path, { version, isLogged: true, entries: [entry] });
    else if (!change) log.remove([entry]);
    else if (!change.entries.some(({ key }) => key === entry.key)) change.entries.push(entry);
  }
}

/**
 * Takes a version that is safe in the log or the database. Gives whether it is the newest.
 * @param {string} path
 * @param {Version} version
 */
function learn(path, version) {
  if (version.stamp <= (files.get(path)?.stamp ?? 0)) return false;
  files.set(path, version);
  log.remove(pending.get(path)?.entries ?? []);
  pending.delete(path);
  return true;
}

/**
 * A file of version 1 replaces nothing: it may be left from a move that was cut short, or come from an old tab.
 * @param {Awaited<ReturnType<typeof log.readVersion1>>[number]} file
 * @returns {string[]} Its path, if it has had to take another.
 */
function moveOver({ path, bytes, entry }) {
  const content = bytes ?? new TextEncoder().encode(entry.value);
  /** @param {number} number */
  const aside = (number) => `${path.replace(/\.\w+$/, "")}.${bytes ? "older" : "damaged"}-${number}.txt`;
  let place = bytes ? path : aside(1);
  for (let number = 1; read(place) && !areSame(read(place), content); number++) place = aside(number);
  // The least stamp that will do, so that any real write comes after it.
  const version = { bytes: content, stamp: (files.get(place)?.stamp ?? 0) + 1 };
  files.set(place, version);
  pending.set(place, { version, isLogged: true, entries: [...(pending.get(place)?.entries ?? []), entry] });
  return place === path ? [] : [place];
}

function changed() {
  // After the frame, so that all of one save is one transaction. A failing database is tried again by a timer.
  if (!fault) queueMicrotask(flush);
  tell();
}

async function flush() {
  if (isFlushing || isBlocked) return;
  isFlushing = true;
  try {
    while (pending.size > 0) {
      const changes = [...pending];
      await database.put(new Map(changes.map(([path, { version }]) => [path, version])));
      for (const [path, change] of changes) {
        log.remove(change.entries);
        if (pending.get(path) === change) pending.delete(path);
      }
      otherTabs?.postMessage(null);
    }
    fault = "";
  } catch (error) {
    fault = describe(error);
    clearTimeout(retry);
    retry = setTimeout(flush, RETRY_MS);
  }
  isFlushing = false;
  tell();
}

/**
 * Later than the one before even if the clock has been set back, and unlike any other tab's.
 * @param {string} path
 * @param {Bytes | null} bytes
 */
function nextVersion(path, bytes) {
  return { bytes, stamp: Math.max(Date.now(), (files.get(path)?.stamp ?? 0) + 1) + Math.random() / 2 };
}

/**
 * Gives whether it was taken.
 * @param {string} path
 * @param {Bytes | null} bytes
 */
function change(path, bytes) {
  const version = nextVersion(path, bytes);
  // Nothing overtakes a change that is not in the log. A rename would be left with its deletion alone.
  const isInTurn = [...pending].every(([other, { isLogged }]) => isLogged || other === path);
  const entry = isInTurn && !isBlocked ? log.add(database.name, path, version) : null;
  if (bytes && fault && !entry) return false;
  if (entry) learn(path, version);
  files.set(path, version);
  const entries = entry ? [entry] : (pending.get(path)?.entries ?? []);
  pending.set(path, { version, isLogged: entry !== null, entries });
  refused.delete(path);
  changed();
  return true;
}

/** @param {string} path */
export function wholeKey(path) {
  return `${database.name}/${path}`;
}

/** @param {string} path */
export function read(path) {
  return files.get(path)?.bytes ?? null;
}

/**
 * Null if there is no such file.
 * @param {string} path
 */
export function stamp(path) {
  return read(path) && String(files.get(path)?.stamp);
}

export function paths() {
  return [...files.keys()].filter(read);
}

/**
 * @param {string} path
 * @param {Bytes} bytes
 * @returns {string | null} Why it was not written.
 */
export function write(path, bytes) {
  if (change(path, bytes)) return null;
  // The editor tries its recovery copies again several times a second.
  if (!areSame(refused.get(path), bytes)) {
    refused.set(path, bytes);
    tell();
  }
  return `${fault}; you can still download it, under Files`;
}

/** @param {string} path */
export function remove(path) {
  if (read(path)) change(path, null);
  else if (refused.delete(path)) tell();
}

/**
 * For the page, which can wait: stores all of them or none.
 * @param {Map<string, Bytes>} contents
 */
export async function writeAll(contents) {
  if (isBlocked) throw new Error(fault);
  const versions = new Map([...contents].map(([path, bytes]) => [path, nextVersion(path, bytes)]));
  await database.put(versions).catch((error) => Promise.reject(new Error(describe(error))));
  for (const [path, version] of versions) {
    learn(path, version);
    refused.delete(path);
  }
  otherTabs?.postMessage(null);
  changed();
}

/**
 * For the page: deletes a file even if the database is full, and uses the room.
 * @param {string} path
 */
export async function free(path) {
  if (!isBlocked) await database.free(path);
  remove(path);
  await flush();
}

/** What would be lost if the page closed now. Until there is a `fault`, it is on its way to the database. */
export function unsafe() {
  const unlogged = new Map();
  for (const [path, { version, isLogged }] of pending) {
    if (version.bytes && !isLogged) unlogged.set(path, version.bytes);
  }
  return /** @type {Map<string, Bytes>} */ (new Map([...unlogged, ...refused]));
}

/** Every file as it was last written, whether or not the browser took it. */
export function latest() {
  const stored = [...files].flatMap(([path, { bytes }]) => (bytes ? [/** @type {const} */ ([path, bytes])] : []));
  return new Map([...stored, ...refused].sort(([one], [other]) => (one < other ? -1 : Number(one > other))));
}

/** What the browser has failed to store. */
export function failed() {
  return fault ? unsafe() : refused;
}
