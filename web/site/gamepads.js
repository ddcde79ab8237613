// The browser's gamepads.

import { setTouched } from "./thumbs.js";

/**
 * A `Pad` of src/browser/page.rs: both sticks, and a bit for each button that is down.
 * @typedef {{axes: number[], buttons: number}} Pad
 */

const BUTTONS = 16;
/** A, B and Start. */
const CLOSING = (1 << 0) | (1 << 1) | (1 << 9);

/** The buttons that were down when the game last asked. */
let before = 0;

/** @returns {Pad[]} Those whose buttons the browser knows the places of. */
export function gamepads() {
  // A site without HTTPS may have none, and a frame round the page may forbid them.
  let all;
  try {
    all = navigator.getGamepads();
  } catch {
    return [];
  }
  const pads = all.flatMap((pad) => {
    if (pad?.mapping !== "standard") return [];
    const bits = pad.buttons.slice(0, BUTTONS).map((button, place) => (button.pressed ? 1 << place : 0));
    const [axes, buttons] = [pad.axes.slice(0, 4), bits.reduce((sum, bit) => sum | bit, 0)];
    if (buttons || axes.some((lean) => Math.abs(lean) > 0.5)) setTouched(false);
    return { axes, buttons };
  });
  const down = pads.reduce((sum, pad) => sum | pad.buttons, 0);
  // The game does not hear a gamepad while the page's own dialog is open.
  if (down & ~before & CLOSING) document.querySelector("dialog")?.close();
  before = down;
  return pads;
}
