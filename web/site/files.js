// The list of the player's files, with downloads.

import { button, canvas, causeOf, element, say, typedElement } from "./elements.js";
import { carryOut, isLoaded } from "./program.js";
import * as storage from "./storage.js";

const ARCHIVE = "glassmind-project.zip";
const dialog = typedElement("files", HTMLDialogElement);
/** @type {WeakSet<Uint8Array>} */
const downloaded = new WeakSet();

/** @param {Uint8Array} bytes A file's, as storage gives them. */
export function wasDownloaded(bytes) {
  return downloaded.has(bytes);
}

export function showFiles() {
  if (!isLoaded() || dialog.open) return;
  element("notice").hidden = true;
  element("report").hidden = true;
  list();
  dialog.showModal();
}

/**
 * @param {string} text
 * @param {string} detail
 * @param {HTMLButtonElement[]} buttons
 */
export function report(text, detail = "", buttons = []) {
  say("report", text, detail);
  element("report-actions").replaceChildren(...buttons);
  element("report-actions").hidden = buttons.length === 0;
  list();
}

export function cancel() {
  return button("Cancel", () => report("Nothing was changed."));
}

/** @param {() => Promise<void>} act */
export function reportingFaults(act) {
  return act().catch((error) => report("That did not work.", causeOf(error)));
}

/** @param {number} bytes */
function size(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * @param {string} textContent
 * @param {string} className
 */
function label(textContent, className = "") {
  return Object.assign(document.createElement("span"), { textContent, className });
}

/** What the list shows. It is left alone while that holds, so that a button does not go from under the pointer. */
let listed = "";

function list() {
  const failed = storage.failed();
  const rows = [...storage.latest()].map(([path, { length }]) => ({ path, length, isHeld: failed.has(path) }));
  if (JSON.stringify(rows) === listed) return;
  listed = JSON.stringify(rows);
  element("files-list").replaceChildren(...rows.map(row));
  element("files-none").hidden = rows.length > 0;
  typedElement("files-bundle", HTMLButtonElement).disabled = rows.length === 0;
  const used = rows.reduce((sum, { length, isHeld }) => sum + (isHeld ? 0 : length), 0);
  element("files-usage").textContent = storage.isBlocked ? "Storage is blocked" : `${size(used)} stored`;
}

/** @param {{path: string, length: number, isHeld: boolean}} file */
function row({ path, length, isHeld }) {
  const item = document.createElement("li");
  item.append(
    label(path.startsWith("recovery/") ? `Unsaved edits to ${path.includes("/level-") ? "a level" : "graphs"}` : path),
    isHeld ? label("Not stored", "danger") : label(size(length), "faint"),
  );
  const [, folder, name = ""] = /^(levels|saves|replays|scenarios)\/(.*)\.json$/.exec(path) ?? [];
  if (folder && !isHeld) {
    const search = new URLSearchParams(folder === "levels" ? { level: name } : { run: path });
    item.append(button("Play", () => location.assign(`?${search}`)));
  }
  const remove = () =>
    reportingFaults(async () => {
      await storage.free(path);
      report(`Deleted ${path}.`);
    });
  const ask = () => {
    const users = usersOf(path);
    const warning = users.length > 0 ? ` It is named in ${users.join(", ")}, which may no longer load.` : "";
    report(`Delete ${path}? That cannot be undone.${warning}`, "", [button("Delete it", remove), cancel()]);
  };
  const download = () => {
    const bytes = storage.latest().get(path);
    if (bytes) hand(path.replace(/.*\//, ""), bytes, [bytes]);
  };
  item.append(button("Download", download), button("Delete", ask));
  return item;
}

/**
 * The other content files in which this one's name stands as a value.
 * @param {string} path
 */
function usersOf(path) {
  const [, name] = /^(?:assets\/images\/|(?:graphs|assets)\/(?:.*\/)?)(.*)\.\w+$/.exec(path.toLowerCase()) ?? [];
  if (!name) return [];
  const isContent = /^(project|(levels|graphs|assets)\/.*)\.json$/;
  return storage.paths().filter((other) => {
    if (other === path || !isContent.test(other)) return false;
    const text = new TextDecoder().decode(storage.read(other) ?? undefined);
    return text.toLowerCase().replace(/:\s*/g, ":").includes(`:"${name}"`);
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {Uint8Array[]} contents The files that are safe once it has been downloaded.
 */
function hand(name, bytes, contents) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  for (const content of contents) downloaded.add(content);
}

async function downloadAll() {
  const files = storage.latest();
  const contents = [...files.values()];
  const { proposed } = await carryOut({ errand: "pack", name: ARCHIVE, paths: [...files.keys()] }, contents);
  for (const [name, bytes] of proposed) hand(name, bytes, contents);
}

element("files-bundle").addEventListener("click", () => reportingFaults(downloadAll));
element("files-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => canvas.focus());
storage.watch(() => dialog.open && list());
