// The stick and the buttons on a touch screen. To the game they are a gamepad.

import { element } from "./elements.js";

/**
 * A `TouchButton` of src/browser/page.rs.
 * @typedef {{bit: number, caption: string, touch: "hold" | "aim" | "release" | "latch" | "page"}} Button
 */

/** How far a thumb goes for a full lean, in the page's pixels. */
const [STICK_REACH, AIM_REACH] = [44, 70];
/** A button that is aimed waits this long for a drag, or until the drag has this lean. */
const [AIMING_MS, AIMED] = [200, 0.3];
/** A button that a tap turns on is taken to be held, and goes off with the finger, after this long. */
const HOLDING_MS = 600;

const [stick, knob] = [element("stick"), element("stick-knob")];
let [lean, aim] = [
  [0, 0],
  [0, 0],
];
/** Bits of the buttons that are down, and of those that have gone down since the game last asked. */
let [held, tapped] = [0, 0];
let [isTouched, shown, endsAim] = [false, "", false];

/** @param {boolean} isSo */
export function setTouched(isSo) {
  isTouched = isSo;
  document.body.toggleAttribute("data-touched", isSo);
}

setTouched(matchMedia("(pointer: coarse)").matches);
window.addEventListener("pointerdown", (event) => setTouched(event.pointerType === "touch"), { capture: true });
element("glcanvas").addEventListener("keydown", () => setTouched(false));

/** @returns {import("./gamepads.js").Pad | null} Null unless the player last used a finger. */
export function takeTouchPad() {
  const pad = { axes: [...lean, ...aim], buttons: held | tapped };
  tapped = 0;
  if (endsAim) [aim, endsAim] = [[0, 0], false];
  return isTouched ? pad : null;
}

/**
 * Follows one finger from where it comes down on `target`.
 * @param {HTMLElement} target
 * @param {{down: (event: PointerEvent) => number[], moved: (by: number[]) => void, up: (isMeant: boolean, at: number) => void}} on
 *   `down` gives the point that moves are measured from.
 * @param {number} reach
 */
function follow(target, on, reach) {
  /** @type {number | null} */
  let finger = null;
  let [x, y] = [0, 0];
  /** @param {PointerEvent} event */
  const move = (event) => {
    const [right, down] = [event.clientX - x, event.clientY - y];
    const full = Math.max(Math.hypot(right, down), reach);
    if (event.pointerId === finger) on.moved([right / full, down / full]);
  };
  target.addEventListener("pointerdown", (event) => {
    // Taking the focus would pause the game.
    event.preventDefault();
    if (finger !== null) return;
    finger = event.pointerId;
    [x = 0, y = 0] = on.down(event);
    move(event);
  });
  target.addEventListener("pointermove", move);
  // The last is for a button that is hidden under the finger.
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    target.addEventListener(type, (event) => {
      if (event.pointerId !== finger) return;
      finger = null;
      on.up(type === "pointerup", event.timeStamp);
    });
  }
}

/** @param {number[]} by */
function leanStick(by) {
  lean = by;
  knob.style.translate = by.map((part) => `${part * STICK_REACH}px`).join(" ");
}

function middleOfStick() {
  const { left, top, width, height } = stick.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

follow(stick, { down: middleOfStick, moved: leanStick, up: () => leanStick([0, 0]) }, STICK_REACH);
for (const type of ["mousedown", "contextmenu"]) {
  element("thumbs").addEventListener(type, (event) => event.preventDefault());
}

/** @param {Button} described */
function makeButton({ bit, caption, touch }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: caption });
  /** @param {boolean} isDown */
  const show = (isDown) => {
    button.ariaPressed = String(isDown);
  };
  let [aiming, pressedAt] = [0, 0];
  const hold = () => {
    clearTimeout(aiming);
    [held, tapped, aiming] = [held | bit, tapped | bit, 0];
  };
  /** @param {PointerEvent} event */
  const down = (event) => {
    pressedAt = event.timeStamp;
    if (touch === "latch") held ^= bit;
    if (touch === "hold") hold();
    if (touch === "aim") aiming = window.setTimeout(hold, AIMING_MS);
    show(touch !== "latch" || (held & bit) !== 0);
    return [event.clientX, event.clientY];
  };
  /** @param {number[]} by */
  const moved = (by) => {
    if (touch !== "latch" && touch !== "page") [aim, endsAim] = [by, false];
    if (aiming && Math.hypot(...by) > AIMED) hold();
  };
  /** @type {(isMeant: boolean, at: number) => void} */
  const up = (isMeant, at) => {
    if (touch === "latch") {
      if (at - pressedAt > HOLDING_MS) held &= ~bit;
      return show((held & bit) !== 0);
    }
    clearTimeout(aiming);
    if (isMeant && !(held & bit)) tapped |= bit;
    [held, endsAim, aiming] = [held & ~bit, true, 0];
    show(false);
  };
  follow(button, { down, moved, up }, AIM_REACH);
  return button;
}

/**
 * @param {Button[]} buttons
 * @param {boolean} hasStick
 */
export function showThumbs(buttons, hasStick) {
  stick.hidden = !hasStick;
  document.body.toggleAttribute("data-stick", hasStick || buttons.some((it) => it.touch !== "page"));
  const wanted = JSON.stringify(buttons);
  if (wanted === shown) return;
  [shown, held, aim] = [wanted, 0, [0, 0]];
  element("thumb-pages").replaceChildren(...buttons.filter((it) => it.touch === "page").map(makeButton));
  element("thumb-buttons").replaceChildren(...buttons.filter((it) => it.touch !== "page").map(makeButton));
}
