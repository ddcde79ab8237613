// Loads the game, or says why it cannot run.

import { lookAtOtherTabs } from "./claims.js";
import { canvas, causeOf, element, say, typedElement } from "./elements.js";
import { showFiles } from "./files.js";
import { play } from "./game.js";
import { isLoaded, load } from "./program.js";
import { loadShipped } from "./shipped.js";
import * as storage from "./storage.js";
import { tellOfOpening } from "./warnings.js";
import "./upload.js";

const progress = typedElement("progress", HTMLProgressElement);

/**
 * @param {string} text
 * @param {string} detail
 */
function fail(text, detail = "") {
  say("cover", text, detail);
  document.body.dataset.screen = "failed";
  progress.hidden = true;
  element("cover-actions").hidden = false;
  element("cover-files").hidden = !isLoaded();
}

async function start() {
  if (typeof WebAssembly !== "object") return fail("The game needs WebAssembly, which this browser has turned off.");
  try {
    tellOfOpening(await storage.open(await loadShipped()));
    await load((bytes) => {
      progress.value = bytes;
      say("cover", `Loading… ${Math.floor(100 * progress.position)}%`);
    });
  } catch (error) {
    return fail("The game could not be loaded.", causeOf(error));
  }
  // gl.js is given this same context. With alpha, the page would show through what is drawn translucent.
  if (!canvas.getContext("webgl", { alpha: false, antialias: false, powerPreference: "high-performance" })) {
    return fail("The game needs WebGL, which this browser does not offer. Try turning on its hardware acceleration.");
  }
  say("cover", "Starting…");
  await lookAtOtherTabs();
  const refusal = await play(fail);
  if (refusal) say("notice", "What this address asks for cannot be opened.", refusal);
}

element("cover-reload").addEventListener("click", () => location.assign(location.pathname));
element("cover-files").addEventListener("click", showFiles);
element("notice-files").addEventListener("click", showFiles);
// Taking the focus would pause the game.
element("notice-close").addEventListener("mousedown", (event) => event.preventDefault());
element("notice-close").addEventListener("click", () => {
  element("notice").hidden = true;
  canvas.focus();
});
start().catch((error) => fail("The game could not start.", causeOf(error)));
