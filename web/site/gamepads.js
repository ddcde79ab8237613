// The browser's gamepads.

/**
 * A `Pad` of src/browser/page.rs: both sticks, and a bit for each button that is down.
 * @typedef {{axes: number[], buttons: number}} Pad
 */

const BUTTONS = 16;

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
    return { axes: pad.axes.slice(0, 4), buttons: bits.reduce((sum, bit) => sum | bit, 0) };
  });
}
