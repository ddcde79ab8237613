// Takes in the files and folders that are chosen or dropped.

import { areSame } from "./bytes.js";
import { button, causeOf, element, typedElement } from "./elements.js";
import { cancel, report, reportingFaults, showFiles } from "./files.js";
import { carryOut, isLoaded } from "./program.js";
import * as storage from "./storage.js";

/**
 * @typedef {{path: string, file: File}} Chosen
 * @typedef {{is_refused: boolean, has_errors: boolean, problems: string, left_out: string[]}} Verdict
 *   As in src/browser/upload.rs.
 */

/** The game's own limit on a file, and that of src/browser/archive.rs on all of them. */
const [LARGEST_FILE, LARGEST_UPLOAD] = [64 << 20, 1 << 30];
/** What is worth reading of a folder. The game has the last word. */
const OF_USE = /\.(json|txt|png|wav|ogg|ttf|otf|journal)$/i;
const MOST_NAMED = 8;

/** @param {string[]} paths */
function named(paths) {
  const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "";
  return paths.slice(0, MOST_NAMED).join(", ") + more;
}

/**
 * Why they are too much even to read, if they are.
 * @param {Chosen[]} chosen
 */
function excess(chosen) {
  const large = chosen.filter(({ path, file }) => file.size > LARGEST_FILE && !/\.zip$/i.test(path));
  if (large.length > 0) return large.map(({ path }) => `${path}: error: the file is larger than 64 MiB`).join("\n");
  const total = chosen.reduce((sum, { file }) => sum + file.size, 0);
  return total > LARGEST_UPLOAD ? "The files come to more than 1 GiB. Upload them in parts." : "";
}

/** @param {Chosen} chosen */
async function read({ path, file }) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw new Error(`${path} cannot be read: ${causeOf(error)}`);
  }
}

/** @param {Chosen[]} all */
async function upload(all) {
  report("Checking…");
  const shown = all.filter(({ path }) => !path.includes("/."));
  /** @param {Chosen} chosen */
  const isOfUse = ({ path }) => !path.includes("/") || OF_USE.test(path);
  const chosen = shown.filter(isOfUse);
  if (excess(chosen)) return report("Nothing was stored.", excess(chosen));

  const names = chosen.map(({ path }) => path);
  const { value, proposed } = await carryOut({ errand: "upload", names }, await Promise.all(chosen.map(read)));
  const verdict = /** @type {Verdict} */ (value);
  if (verdict.is_refused) {
    const advice = /no \w+ named/.test(verdict.problems) ? " Choose a file together with those that it names." : "";
    return report(`Nothing was stored, because of these errors.${advice}`, verdict.problems);
  }
  const leftOut = [...verdict.left_out, ...shown.filter((it) => !isOfUse(it)).map(({ path }) => path)].sort();
  const note = leftOut.length > 0 ? `Left out, as the game does not read them: ${named(leftOut)}` : "";
  const detail = [verdict.problems, note].filter(Boolean).join("\n");
  if (proposed.size === 0) return report("Nothing was stored, as there is no file for the game in it.", detail);

  const latest = storage.latest();
  const replaced = [...proposed].filter(([path, bytes]) => latest.has(path) && !areSame(latest.get(path), bytes));
  if (!verdict.has_errors && replaced.length === 0) return store(proposed, detail);
  const errors = verdict.has_errors ? "Some of this project's files have errors. " : "";
  const replaces = replaced.length > 0 ? `This replaces your ${named(replaced.map(([path]) => path))}. ` : "";
  const goOn = button(verdict.has_errors ? "Store anyway" : "Replace", () => store(proposed, detail));
  report(`${errors}${replaces}Nothing is stored yet.`, detail, [goOn, cancel()]);
}

/**
 * @param {Map<string, Uint8Array<ArrayBuffer>>} files
 * @param {string} detail
 */
async function store(files, detail) {
  report("Storing…");
  try {
    await storage.writeAll(files);
  } catch (error) {
    return report(`Nothing was stored: ${causeOf(error)}.`);
  }
  // Or the browser may erase all of it when the disk runs low.
  navigator.storage?.persist?.().catch(() => undefined);
  const paths = [...files.keys()];
  const stored = `Stored ${paths.length === 1 ? paths[0] : `${paths.length} files`}.`;
  if (paths.every((path) => path.includes("/") && !path.startsWith("recovery/"))) return report(stored, detail);
  const advice = "The title screen, settings, progress and unsaved edits are read when the page loads.";
  report(`${stored} ${advice}`, detail, [button("Reload", () => location.reload())]);
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>}
 */
async function within(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // It gives some at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const inner of batch) found.push(...(await within(inner)));
  }
}

/** @param {DataTransferItem} item */
async function dropped(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return within(entry);
  return file ? [{ path: file.name, file }] : [];
}

/** @param {Chosen[] | Promise<Chosen[]>} chosen */
function take(chosen) {
  showFiles();
  reportingFaults(async () => upload(await chosen));
}

for (const id of ["files-upload", "files-upload-folder"]) {
  const chooser = typedElement(`${id}-chooser`, HTMLInputElement);
  element(id).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    const chosen = [...(chooser.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    if (chosen.length > 0) take(chosen);
    // Or choosing the same file again, once it is mended, would be no change.
    chooser.value = "";
  });
}
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
  if (items.length > 0 && isLoaded()) take(Promise.all(items.map(dropped)).then((lists) => lists.flat()));
});
