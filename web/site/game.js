// Runs the game on the canvas. Of gl.js it keeps the graphics, and supplies the rest of a window itself.

import { canvas, element } from "./elements.js";
import { showFiles } from "./files.js";
import { gamepads } from "./gamepads.js";
import { copy, IS_MAC, listen } from "./input.js";
import { offerTilt, takeMotion } from "./motion.js";
import { instantiate } from "./program.js";
import { prepareSound } from "./sound.js";
import { showThumbs, takeTouchPad } from "./thumbs.js";
import { hasTouchSteps, listenToFingers, takeTouchStep } from "./touch.js";
import { listenToTyping, offerTyping } from "./typing.js";

/**
 * A `Status` of src/browser/page.rs.
 * @typedef {{screen: string, level: string, title: string, has_unsaved_edits: boolean, touch: Needs}} Status
 * @typedef {{buttons: import("./thumbs.js").Button[]} & Record<"stick" | "panel" | "bar" | "tilt" | "text", boolean>} Needs
 */

/** miniquad reads it only once, so it stays as it was when the page loaded. */
const scale = window.devicePixelRatio;
const gameTitle = document.title;
let statusText = "";
let hasUnsavedEdits = false;
let isFullScreen = false;

export function hasUnsaved() {
  return hasUnsavedEdits;
}

/** @param {string} text */
function showStatus(text) {
  if (text === statusText) return;
  statusText = text;
  /** @type {Status} */
  const { screen, level, title, has_unsaved_edits, touch } = JSON.parse(text);
  showThumbs(touch.buttons, touch.stick);
  offerTilt(touch.tilt);
  offerTyping(touch.text);
  document.body.toggleAttribute("data-panel", touch.panel);
  document.body.toggleAttribute("data-bar", touch.bar);
  hasUnsavedEdits = has_unsaved_edits;
  document.body.dataset.screen = screen;
  document.title = screen === "title" ? gameTitle : `${title} · ${gameTitle}`;
  // So that a reload, or a link, comes back to this level.
  const address = new URL(location.href);
  address.searchParams.delete("run");
  if (screen === "title") address.searchParams.delete("level");
  else address.searchParams.set("level", level);
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** @param {number} isWanted */
async function setFullScreen(isWanted) {
  isFullScreen = Boolean(isWanted);
  try {
    await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    isFullScreen = Boolean(document.fullscreenElement);
  }
}

/** Gives whether the size has changed. */
function fitCanvas() {
  const width = Math.max(Math.round(canvas.clientWidth * scale), 1);
  const height = Math.max(Math.round(canvas.clientHeight * scale), 1);
  if (width === canvas.width && height === canvas.height) return false;
  Object.assign(canvas, { width, height });
  return true;
}

/**
 * @param {(text: string, detail: string) => void} fail Called once, if the game stops.
 * @returns {Promise<string | null>} Why what the address asks for has not opened.
 */
export async function play(fail) {
  let [hasStopped, isInTheGame] = [false, false];
  /** @type {typeof fail} */
  const stop = (text, detail) => {
    if (!hasStopped) fail(text, detail);
    [hasStopped, hasUnsavedEdits] = [true, false];
  };
  /** @type {import("./input.js").Send} */
  const send = (act) => {
    // What a frame does to the page, such as moving the focus, raises events at once. The game must end that frame first.
    if (isInTheGame) return queueMicrotask(() => send(act));
    isInTheGame = true;
    try {
      if (!hasStopped) act(exports);
    } catch (error) {
      console.error(error);
      stop("The game has crashed. What you saved is safe.", explain(error));
    }
    isInTheGame = false;
  };
  const { exports, explain, run } = await instantiate(
    {
      status: showStatus,
      show_files: () => queueMicrotask(showFiles),
      is_full_screen: () => (isFullScreen ? "" : null),
      is_on_a_mac: () => (IS_MAC ? "" : null),
      gamepads: () => JSON.stringify(gamepads()),
      touch: () => JSON.stringify(takeTouchPad()),
      motion: () => JSON.stringify(takeMotion()),
    },
    {
      now: () => (performance.timeOrigin + performance.now()) / 1000,
      dpi_scale: () => scale,
      setup_canvas_size: fitCanvas,
      // gl.js stops the page with an alert if there are no depth textures, as in WebKitGTK. The game uses none.
      /** @param {number} version */
      init_webgl(version) {
        const { alert } = window;
        window.alert = console.info;
        init_webgl(version);
        window.alert = alert;
      },
      run_animation_loop() {},
      sapp_set_cursor_grab() {},
      // The game goes on without a shader that is refused, and has no stderr to say so.
      /** @type {(id: number) => void} */
      glCompileShader(id) {
        const shader = GL.shaders[id];
        if (!shader) return;
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) console.error(gl.getShaderInfoLog(shader));
      },
      sapp_set_fullscreen: setFullScreen,
      /** @type {(start: number, length: number) => void} */
      sapp_set_clipboard(start, length) {
        copy(send, new TextDecoder().decode(new Uint8Array(exports.memory.buffer, start >>> 0, length)));
      },
    },
  );
  [wasm_exports, wasm_memory] = [exports, exports.memory];
  const asked = new URLSearchParams(location.search);
  const refusal = run({ errand: "play", level: asked.get("level") || null, run: asked.get("run") || null });

  canvas.addEventListener("webglcontextlost", () => stop("The browser has taken the graphics away from the game.", ""));
  document.addEventListener("fullscreenchange", () => {
    isFullScreen = Boolean(document.fullscreenElement);
  });
  const frame = () => {
    if (fitCanvas()) send((game) => game.resize(canvas.width, canvas.height));
    send(takeTouchStep);
    send((game) => game.frame());
  };
  // The first frame makes the mixer, and the game hears no input before it.
  frame();
  const queueSound = prepareSound(send);
  const loop = () => {
    frame();
    queueSound();
    if (!hasStopped) requestAnimationFrame(loop);
  };
  requestAnimationFrame(loop);
  element("cover").hidden = !hasStopped;
  listen(send, scale, frame);
  listenToFingers(scale, () => {
    while (hasTouchSteps() && !hasStopped) frame();
  });
  listenToTyping(send);
  canvas.focus();
  return hasStopped ? null : /** @type {string | null} */ (refusal);
}
