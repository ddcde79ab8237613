// Keys, pointer and clipboard. The handlers in gl.js leave shortcuts to the browser, do not know the
// Command key, and lose a button that is released outside the page.

import { canvas } from "./elements.js";
import { isTypingField } from "./typing.js";

/** @typedef {(act: (game: GameExports) => void) => void} Send */

/** miniquad's codes. */
const [SHIFT, CONTROL, ALT, COMMAND, ALT_GRAPH] = [340, 341, 342, 343, 346];
/** @type {Record<string, number>} */
const MISNUMBERED = { Quote: 39, Slash: 47 };
const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|OS|CapsLock|Unidentified)$/;
/** With Ctrl, these stay the browser's: zoom, tabs, reload, the address, its tools, and the paste event. */
const BROWSER_SHORTCUT = /^([-+=0-9rlwtnijv]|Tab|PageUp|PageDown|F5)$/i;
/** What the game takes for a notch of the wheel, over what a notch is in pixels, lines and pages. */
const WHEEL_UNITS = [1, 40, 120];

/** What the game has copied, until the browser has it. */
let justCopied = "";

export const IS_MAC = /^(Mac|iP)/.test(navigator.platform);

/**
 * @param {Send} send
 * @param {number} scale Pixels of the canvas to one of the page.
 * @param {() => void} frame Runs one now. Safari lets a page copy, or fill the screen, only within a key press or a click.
 */
export function listen(send, scale, frame) {
  /** @type {Map<string, number>} */
  const down = new Map();
  /**
   * @param {string} name
   * @param {number} key
   */
  const press = (name, key) => {
    const isRepeat = down.has(name);
    const first = down.get(name) ?? key;
    down.set(name, first);
    send((game) => game.key_down(first, 0, isRepeat));
  };
  /** @param {string} name */
  const release = (name) => {
    const key = down.get(name);
    if (key !== undefined) send((game) => game.key_up(key, 0));
    down.delete(name);
  };
  /**
   * From each event, since a modifier may have changed while another window had the keys.
   * @param {KeyboardEvent | MouseEvent} event
   */
  const followModifiers = (event) => {
    /** @type {[number, boolean][]} */
    const modifiers = [
      [SHIFT, event.shiftKey],
      [CONTROL, event.ctrlKey || (event.metaKey && !IS_MAC)],
      [ALT, event.altKey],
      [COMMAND, event.metaKey && IS_MAC],
      [ALT_GRAPH, event.getModifierState("AltGraph")],
    ];
    for (const [key, isDown] of modifiers) {
      if (!isDown) release(String(key));
      else if (!down.has(String(key))) press(String(key), key);
    }
  };

  canvas.addEventListener("keydown", (event) => {
    followModifiers(event);
    // Windows reports AltGr, which types letters, as Ctrl and Alt together.
    const isShortcut = (event.metaKey || (event.ctrlKey && !IS_MAC)) && !event.altKey;
    // A letter of another alphabet goes by its place, as it does in the game.
    const name = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
    const isBrowsers = isShortcut ? BROWSER_SHORTCUT.test(name) : /^F1[12]$/.test(name);
    // Firefox takes no shortcut for a gesture, and lets a page copy only in the event that follows this one.
    const copies = isShortcut && /^[cx]$/i.test(name);
    if (!isBrowsers && !copies) event.preventDefault();
    justCopied = "";
    if (MODIFIER.test(event.key) || (isBrowsers && name.toLowerCase() !== "v")) return;
    // The game is told the key's place and what it types, and makes out the layout from those.
    const key = MISNUMBERED[event.code] ?? into_sapp_keycode(event.code);
    if (key !== undefined) press(event.code, key);
    const [character, more] = event.key;
    if (character && !more && (key !== undefined || !isShortcut)) {
      send((game) => game.key_press(character.codePointAt(0) ?? 0));
    }
    // macOS sends no release for a key that went down with Command.
    if (event.metaKey) release(event.code);
    if (!event.repeat && (copies || name === "Enter")) frame();
  });
  canvas.addEventListener("keyup", (event) => {
    // Or Firefox would show its menu bar.
    if (event.key === "Alt") event.preventDefault();
    release(event.code);
    followModifiers(event);
  });
  canvas.addEventListener("blur", (event) => {
    for (const name of down.keys()) release(name);
    if (!isTypingField(event.relatedTarget)) send((game) => game.focus(false));
  });
  canvas.addEventListener("focus", () => send((game) => game.focus(true)));

  /** @type {Set<number>} */
  const buttons = new Set();
  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  const place = (event) => [event.clientX * scale, event.clientY * scale];
  canvas.addEventListener("mousedown", (event) => {
    // The middle button would scroll or paste.
    if (event.button === 1) event.preventDefault();
    followModifiers(event);
    buttons.add(event.button);
    send((game) => game.mouse_down(...place(event), into_sapp_mousebutton(event.button)));
  });
  window.addEventListener("mouseup", (event) => {
    if (!buttons.delete(event.button)) return;
    send((game) => game.mouse_up(...place(event), into_sapp_mousebutton(event.button)));
    frame();
  });
  window.addEventListener("mousemove", (event) => {
    if (event.target === canvas || buttons.size > 0) send((game) => game.mouse_move(...place(event)));
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const unit = WHEEL_UNITS[event.deltaMode] ?? 1;
      send((game) => game.mouse_wheel(Math.round(-event.deltaX * unit), Math.round(-event.deltaY * unit)));
    },
    { passive: false },
  );

  for (const type of /** @type {const} */ (["copy", "cut"])) {
    window.addEventListener(type, (event) => {
      if (!justCopied) return;
      event.clipboardData?.setData("text/plain", justCopied);
      event.preventDefault();
      justCopied = "";
    });
  }
  // It comes between Ctrl+V and the frame on which the game reads its clipboard.
  window.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text) send((game) => fillClipboard(game, text));
  });
}

/**
 * @param {GameExports} game
 * @param {string} text
 */
function fillClipboard(game, text) {
  const bytes = new TextEncoder().encode(text);
  const start = game.allocate_vec_u8(bytes.length) >>> 0;
  new Uint8Array(game.memory.buffer).set(bytes, start);
  game.on_clipboard_paste(start, bytes.length);
}

/**
 * To the system's clipboard, and to the game's own, which is all that Paste in a menu can read.
 * @param {Send} send
 * @param {string} text
 */
export async function copy(send, text) {
  // macroquad's own interface, which the game does not use, copies nothing on each Ctrl+C.
  if (!text) return;
  queueMicrotask(() => send((game) => fillClipboard(game, text)));
  justCopied = text;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A site without HTTPS has only the old way.
    document.execCommand("copy");
  }
  // Text that is copied later from a dialog must be left alone.
  setTimeout(() => (justCopied = ""));
}
