// Fingers on the canvas, as a mouse: a tap clicks, a long press is the right button, and two fingers pinch and pan.

import { canvas } from "./elements.js";

/** @typedef {{x: number, y: number}} Place */

/** miniquad's codes. */
const [LEFT, RIGHT, MIDDLE] = [0, 1, 2];
/** A finger that has moved further than this, in the page's pixels, is dragging. */
const SLOP = 9;
const LONG_PRESS_MS = 500;
/** What the game takes for a notch of the wheel, and how much one zooms. */
const [NOTCH, NOTCH_ZOOM] = [120, 1.15];
const NOWHERE = { x: -1000, y: -1000 };

/**
 * The game takes one step a frame, since egui sees only where a frame leaves the pointer.
 * @type {((game: GameExports) => void)[]}
 */
const steps = [];

/** @param {GameExports} game */
export function takeTouchStep(game) {
  steps.shift()?.(game);
}

/**
 * @param {number} scale Pixels of the canvas to one of the page.
 * @param {() => void} catchUp Runs frames until no step waits. A browser allows some things only in a tap.
 */
export function listenToFingers(scale, catchUp) {
  /** @type {Map<number, Place>} */
  const fingers = new Map();
  /** @type {"undecided" | "dragging" | "pinching" | "spent"} */
  let gesture = "spent";
  let [start, last, spread, timer] = [NOWHERE, NOWHERE, 1, 0];
  /** The move that is last in the queue, which a newer one replaces. */
  let move = { to: NOWHERE, wheel: 0, step: steps[0] };

  /** @type {(to: Place, wheel?: number) => void} */
  const moveTo = (to, wheel = 0) => {
    last = to;
    if (move.step && steps.at(-1) === move.step) return void Object.assign(move, { to, wheel: move.wheel + wheel });
    /** @param {GameExports} game */
    const step = (game) => {
      game.mouse_move(own.to.x * scale, own.to.y * scale);
      if (own.wheel) game.mouse_wheel(0, Math.round(own.wheel));
    };
    const own = { to, wheel, step };
    move = own;
    steps.push(step);
  };
  /** @type {(button: number, at: Place) => void} */
  const press = (button, at) => {
    moveTo(at);
    steps.push((game) => game.mouse_down(at.x * scale, at.y * scale, button));
  };
  /** @param {number} button */
  const release = (button) => {
    const at = last;
    steps.push((game) => game.mouse_up(at.x * scale, at.y * scale, button));
  };
  /** @type {(button: number, at: Place) => void} */
  const click = (button, at) => {
    press(button, at);
    release(button);
  };
  const between = () => {
    const [one = NOWHERE, other = one] = fingers.values();
    const middle = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
    return { middle, apart: Math.max(Math.hypot(one.x - other.x, one.y - other.y), 1) };
  };
  const endGesture = () => {
    clearTimeout(timer);
    if (gesture === "dragging") release(LEFT);
    if (gesture === "pinching") release(MIDDLE);
    gesture = "spent";
  };

  // Or the browser would send a mouse's events as well.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    endGesture();
    const { middle, apart } = between();
    [start, spread] = [middle, apart];
    if (fingers.size === 2) {
      gesture = "pinching";
      press(MIDDLE, middle);
    } else if (fingers.size === 1) {
      gesture = "undecided";
      timer = window.setTimeout(() => {
        gesture = "spent";
        click(RIGHT, start);
      }, LONG_PRESS_MS);
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const { middle, apart } = between();
    if (gesture === "undecided" && Math.hypot(middle.x - start.x, middle.y - start.y) > SLOP) {
      clearTimeout(timer);
      gesture = "dragging";
      press(LEFT, start);
    }
    if (gesture === "dragging") moveTo(middle);
    if (gesture === "pinching") moveTo(middle, (NOTCH * Math.log(apart / spread)) / Math.log(NOTCH_ZOOM));
    spread = apart;
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      const isTap = gesture === "undecided" && type === "pointerup";
      if (isTap) click(LEFT, start);
      endGesture();
      // A finger that has lifted hovers over nothing.
      if (fingers.size === 0) moveTo(NOWHERE);
      if (isTap) catchUp();
    });
  }
}

export function hasTouchSteps() {
  return steps.length > 1;
}
