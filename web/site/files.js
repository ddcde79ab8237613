// The list of the player's files, with downloads and uploads.

import { button, canvas, causeOf, element, say, typedElement } from "./elements.js";
import { carryOut, isLoaded } from "./program.js";
import * as storage from "./storage.js";

/**
 * An `Outcome` of src/browser/upload.rs.
 * @typedef {{outcome: "refused", problems: string}
 *   | {outcome: "asks", replaces: string[], has_errors: boolean, problems: string}
 *   | {outcome: "stored", paths: string[], problems: string}} Outcome
 * @typedef {{name: string, base64: string}} Chosen
 */

/** The game's own limit on a file. */
const LARGEST_UPLOAD = 64 << 20;
const dialog = typedElement("files", HTMLDialogElement);
const chooser = typedElement("files-chooser", HTMLInputElement);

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
function report(text, detail = "", buttons = []) {
  say("report", text, detail);
  element("report-actions").replaceChildren(...buttons);
  element("report-actions").hidden = buttons.length === 0;
  list();
}

function cancel() {
  return button("Cancel", () => report("Nothing was changed."));
}

/** @param {() => Promise<void>} act */
function reportingFaults(act) {
  return act().catch((error) => report("That did not work.", causeOf(error)));
}

/** @param {number} characters */
function size(characters) {
  return characters < 1e6 ? `${Math.ceil(characters / 1e3)} kB` : `${(characters / 1e6).toFixed(1)} MB`;
}

/**
 * @param {string} textContent
 * @param {string} className
 */
function label(textContent, className = "") {
  return Object.assign(document.createElement("span"), { textContent, className });
}

function list() {
  const stored = new Map(storage.storedKeys("").map((path) => [path, storage.stored(path)?.length ?? 0]));
  const paths = [...new Set([...stored.keys(), ...storage.held.keys()])].sort();
  element("files-list").replaceChildren(...paths.map((path) => row(path, stored.get(path) ?? 0)));
  element("files-none").hidden = paths.length > 0;
  typedElement("files-bundle", HTMLButtonElement).disabled = paths.length === 0;
  const used = [...stored.values()].reduce((sum, length) => sum + length, 0);
  element("files-usage").textContent = storage.isBlocked ? "Storage is blocked" : `${size(used)} of about 5 MB`;
}

/**
 * @param {string} path
 * @param {number} length
 */
function row(path, length) {
  const item = document.createElement("li");
  const isHeld = storage.held.has(path);
  item.append(
    label(path.startsWith("recovery/") ? `Unsaved edits to ${path.includes("/level-") ? "a level" : "graphs"}` : path),
    isHeld ? label("Not stored", "danger") : label(size(length), "faint"),
  );
  const [, folder, name = ""] = /^(levels|saves|replays|scenarios)\/(.*)\.json$/.exec(path) ?? [];
  if (folder && !isHeld) {
    const search = new URLSearchParams(folder === "levels" ? { level: name } : { run: path });
    item.append(button("Play", () => location.assign(`?${search}`)));
  }
  const remove = () => {
    storage.remove(path);
    report(`Deleted ${path}.`);
  };
  const ask = async () => {
    const users = await usersOf(path);
    const warning = users.length > 0 ? ` It is named in ${users.join(", ")}, which may no longer load.` : "";
    report(`Delete ${path}? That cannot be undone.${warning}`, "", [button("Delete it", remove), cancel()]);
  };
  item.append(
    button("Download", () => download(path.replace(/.*\//, ""), { errand: "read", path }, [path])),
    button("Delete", () => reportingFaults(ask)),
  );
  return item;
}

/**
 * The other content files in which this one's name stands as a value.
 * @param {string} path
 */
async function usersOf(path) {
  const [, name] = /^(?:graphs|assets)\/(?:.*\/)?(.*)\.\w+$/.exec(path.toLowerCase()) ?? [];
  if (!name) return [];
  const users = [];
  for (const other of storage.storedKeys("").filter((key) => key !== path && /^(levels|graphs|assets)\//.test(key))) {
    // A file that cannot be read must not keep another from being deleted.
    const text = await carryOut({ errand: "read", path: other }).catch(() => "");
    if (String(text).toLowerCase().replace(/:\s*/g, ":").includes(`:"${name}"`)) users.push(other);
  }
  return users;
}

/**
 * @param {string} name
 * @param {object} errand One that answers with text.
 * @param {string[]} paths What is safe once it has been downloaded.
 */
function download(name, errand, paths) {
  return reportingFaults(async () => {
    const type = name.endsWith(".json") ? "application/json" : "text/plain";
    const href = URL.createObjectURL(new Blob([String(await carryOut(errand))], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    // The browser reads it some time after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    for (const [path, file] of storage.held) file.isDownloaded ||= paths.includes(path);
  });
}

/**
 * As bytes, since it is the game that tells one encoding from another.
 * @param {File} file
 * @returns {Promise<Chosen>}
 */
function read(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_UPLOAD) throw new Error(`${file.name}: the file is larger than 64 MiB`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read: ${reader.error?.message}`));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {Chosen[]} files
 * @param {boolean} isConfirmed
 */
async function upload(files, isConfirmed) {
  report("Checking…");
  const result = /** @type {Outcome} */ (await carryOut({ errand: "upload", files, is_confirmed: isConfirmed }));
  if (result.outcome === "refused") {
    const advice = /no \w+ named/.test(result.problems) ? " Choose a file together with those that it names." : "";
    report(`Nothing was stored, because of these errors.${advice}`, result.problems);
  } else if (result.outcome === "asks") {
    const errors = result.has_errors ? "Some of this project's files have errors. " : "";
    const replaces = result.replaces.length > 0 ? `This replaces your ${result.replaces.join(", ")}. ` : "";
    const goOn = () => reportingFaults(() => upload(files, true));
    const buttons = [button(result.has_errors ? "Store anyway" : "Replace", goOn), cancel()];
    report(`${errors}${replaces}Nothing is stored yet.`, result.problems, buttons);
  } else {
    const { paths, problems } = result;
    const needsReload = paths.some((path) => !path.includes("/") || path.startsWith("recovery/"));
    const stored = `Stored ${paths.length === 1 ? paths[0] : `${paths.length} files`}.`;
    if (needsReload) {
      const advice = "Settings, progress and unsaved edits are read when the page loads.";
      report(`${stored} ${advice}`, problems, [button("Reload", () => location.reload())]);
    } else {
      report(stored, problems);
    }
  }
}

/** @param {File[]} files */
function take(files) {
  if (files.length === 0 || !isLoaded()) return;
  showFiles();
  reportingFaults(async () => upload(await Promise.all(files.map(read)), false));
}

element("files-upload").addEventListener("click", () => chooser.click());
element("files-bundle").addEventListener("click", () =>
  download("glassmind-project.json", { errand: "bundle" }, [...storage.held.keys()]),
);
element("files-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => canvas.focus());
chooser.addEventListener("change", () => {
  take([...(chooser.files ?? [])]);
  // Or choosing the same file again, once it is mended, would be no change.
  chooser.value = "";
});
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  take([...(event.dataTransfer?.files ?? [])]);
});
window.addEventListener("storage", () => dialog.open && list());
