// The phone's accelerometer, for a level that has a use for it.

import { element, say } from "./elements.js";
import { IS_MAC } from "./input.js";

/** Readings that wait for a frame. The newest are kept. */
const MOST_WAITING = 8;
/** Safari gives the pull of gravity where the standard gives the push against it. */
const SIGN = IS_MAC ? -1 : 1;

const button = element("tilt");
/** @type {number[][]} */
let waiting = [];

/** @param {DeviceMotionEvent} event */
function note({ accelerationIncludingGravity: push }) {
  if (typeof push?.x !== "number" || typeof push.y !== "number" || typeof push.z !== "number") return;
  // The phone's axes stay with its case, and the level's with the screen.
  const turn = ((screen.orientation?.angle ?? 0) * Math.PI) / 180;
  const [cosine, sine] = [Math.cos(turn), Math.sin(turn)];
  const reading = [push.x * cosine - push.y * sine, push.x * sine + push.y * cosine, push.z];
  // To the hundredth, so that a recording of it stays small.
  waiting = [...waiting.slice(1 - MOST_WAITING), reading.map((part) => Math.round(SIGN * part * 100) / 100)];
}

/** @param {boolean} isOn */
function listen(isOn) {
  button.ariaPressed = String(isOn);
  if (isOn) window.addEventListener("devicemotion", note);
  else window.removeEventListener("devicemotion", note);
}

async function ask() {
  if (typeof DeviceMotionEvent !== "function") return "This browser gives its motion sensors only to sites with HTTPS.";
  const { requestPermission } = /** @type {{requestPermission?: () => Promise<string>}} */ (DeviceMotionEvent);
  const answer = await requestPermission?.call(DeviceMotionEvent).catch(() => "denied");
  return answer === "denied" ? "The browser has refused the motion sensors. Allow them in its settings." : null;
}

button.addEventListener("click", async () => {
  if (button.ariaPressed === "true") return listen(false);
  const refusal = await ask();
  if (refusal) say("notice", refusal);
  else listen(true);
});

/** @param {boolean} isWanted */
export function offerTilt(isWanted) {
  button.hidden = !isWanted;
}

/** What has come since the last call. */
export function takeMotion() {
  return waiting.splice(0);
}
