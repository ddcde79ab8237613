// The browser's gamepads.

import { setTouched } from "./thumbs.js";

/**
 * A `Pad` of src/browser/page.rs: both sticks, and a bit for each button that is down.
 * @typedef {{axes: number[], buttons: number}} Pad
 */

const BUTTONS = 16;
/** B and Start. */
const BACK = (1 << 1) | (1 << 9);

/** @returns {Pad[]} Those whose buttons the browser knows the places of. */
export function gamepads() {
  // A site without HTTPS may have none, and a frame round the page may forbid them.
  let all;
  try {
    all = navigator.getGamepads();
  } catch {
    return [];
  }
  return all.flatMap((pad) => {
    if (pad?.mapping !== "standard") return [];
    const bits = pad.buttons.slice(0, BUTTONS).map((button, place) => (button.pressed ? 1 << place : 0));
    const [axes, buttons] = [pad.axes.slice(0, 4), bits.reduce((sum, bit) => sum | bit, 0)];
    if (buttons || axes.some((lean) => Math.abs(lean) > 0.5)) setTouched(false);
    // The game does not hear a gamepad while the page's own dialog is open.
    if (buttons & BACK) document.querySelector("dialog")?.close();
    return { axes, buttons };
  });
}
