// Tells the player of work that is not safe, and asks before the page closes on it.

import { element, say } from "./elements.js";
import { wasDownloaded } from "./files.js";
import { hasUnsaved } from "./game.js";
import * as storage from "./storage.js";

/** @type {Set<string>} The failed files that the player has heard of. */
let told = new Set();
let toldFault = "";

/** @param {string} path */
function isRecoveryCopy(path) {
  return path.startsWith("recovery/");
}

function cause() {
  return storage.fault.replace(/^the/, "The");
}

function show() {
  const failed = storage.failed();
  // The game says "Saved" on this very frame. That stays out of sight until it is true.
  element("storing").hidden = [...storage.unsafe().keys()].every((path) => failed.has(path) || isRecoveryCopy(path));

  const news = [...failed.keys()].filter((path) => !told.has(path));
  if (news.length > 0) {
    const names = new Set([...failed.keys()].map((path) => (isRecoveryCopy(path) ? "your unsaved edits" : path)));
    const advice = "That will be lost when the page closes, unless you download it from Files.";
    say("notice", `${cause()}. Not stored: ${[...names].join(", ")}. ${advice}`);
  } else if (storage.fault && storage.fault !== toldFault) {
    const outlook = storage.isBlocked
      ? "Nothing that you save outlasts the page, but you can download it from Files."
      : "What you have saved is safe in a small reserve. Download or delete something under Files before that fills.";
    say("notice", `${cause()}. ${outlook}`);
  }
  told = new Set(failed.keys());
  toldFault = storage.fault;
}

/** @param {Awaited<ReturnType<typeof storage.open>>} opened */
export function tellOfOpening({ unreadable, setAside }) {
  if (unreadable.length > 0) {
    say("notice", "The browser cannot read these files of yours.", unreadable.join("\n"));
  } else if (setAside.length > 0) {
    const what = "Some files that an older version of the game stored are damaged, or differ from your present ones.";
    say("notice", `${what} They are kept under these names.`, setAside.join("\n"));
  }
}

storage.watch(show);
window.addEventListener("beforeunload", (event) => {
  if (hasUnsaved() || ![...storage.unsafe().values()].every(wasDownloaded)) event.preventDefault();
});
