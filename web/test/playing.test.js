import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, Tab, until } from "./harness.js";

const LEVELS = readdirSync(path.join(ROOT, "levels")).map((file) => path.parse(file).name);

/**
 * The world as a quick save has it.
 * @param {Tab} tab
 * @returns {Promise<{tick: number, x: number}>}
 */
async function quickSave(tab) {
  const state = await tab.state();
  return { tick: state.tick, x: state.bodies[state.player.body].at[0] };
}

test("from the title screen the player walks, is heard, saves and rewinds", async (t) => {
  const tab = await Tab.make(t);
  await tab.page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      const samples = this.buffer?.getChannelData(0) ?? [];
      if (samples.some((sample) => Math.abs(sample) > 0.001)) document.body.dataset.heard = "yes";
      start.call(this, when);
    };
  });
  await tab.open("", "title");
  await tab.screenshot("title");
  await tab.press("Enter");
  await tab.reach("editor");
  assert.match(tab.page.url(), /\?level=first_things_first$/);
  assert.ok((await tab.screenshot("puzzle")).length > 20_000, "the puzzle is drawn");

  await tab.open("?level=first_night", "play");
  const start = await quickSave(tab);
  await tab.page.keyboard.down("d");
  await until("the player has walked", async () => (await quickSave(tab)).x > start.x + 4);
  await tab.page.keyboard.up("d");
  await tab.page.waitForSelector("body[data-heard]", { state: "attached" });

  // The browser would reload on F5.
  await tab.press("F5");
  const end = await quickSave(tab);
  await tab.press("[");
  await tab.screenshot("rewound");
  const rewound = await quickSave(tab);
  assert.equal(rewound.tick, end.tick - 60);

  await tab.page.reload();
  await tab.reach("play");
  await tab.press("F8");
  assert.ok((await quickSave(tab)).x > start.x + 0.5, "the save outlasts a reload");
});

test("the one quick save of version 1 is loaded from the title screen", async (t) => {
  const tab = await Tab.make(t);
  const save = readFileSync(path.join(ROOT, "tests/samples/v1-courtyard-save.json"), "utf8");
  await tab.open("", "title");
  await tab.page.evaluate((text) => localStorage.setItem("glassmind/saves/quick.json", `text:${text}`), save);
  await tab.open("", "title");
  await tab.press("ArrowDown", "Enter", "Enter");
  await tab.reach("play");
  assert.ok((await quickSave(tab)).tick >= 420);
  assert.equal(await tab.text("saves/quick.json"), save);
});

test("a level opens from its address, and so does its editor", async (t) => {
  const tab = await Tab.make(t);
  // Between them, they have all that is drawn in a way of its own.
  for (const level of ["archers", "workshop", "siege", "swarm"]) {
    await tab.open(`?level=${level}`, "play");
    await tab.frames(5);
    // A blank picture packs into a few kilobytes.
    assert.ok((await tab.screenshot(level)).length > 20_000, `${level} is drawn`);
    await tab.press("Tab");
    await tab.reach("editor");
    await tab.screenshot(`${level}-editor`);
    await tab.press("F4");
    await tab.reach("editor");
  }
});

const desktop = process.env.GLASSMIND;
test("a run ends in the same hash as on the desktop", { skip: !desktop && "GLASSMIND is not set" }, async (t) => {
  const tab = await Tab.make(t, { viewport: { width: 100, height: 100 } });
  await tab.open("", "title");
  for (const level of LEVELS) {
    const ticks = level === "swarm" ? 20 : 600;
    const command = ["run", level, "--ticks", String(ticks)];
    const line = execFileSync(desktop ?? "", command, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });
    assert.equal(await tab.errand({ errand: "hash", level, ticks }), JSON.parse(line).hash, level);
  }
});

test("the canvas has the screen's own pixels at any size", async (t) => {
  const tab = await Tab.make(t, { viewport: { width: 900, height: 600 }, deviceScaleFactor: 1.5 });
  const pixels = () => tab.page.$eval("canvas", ({ width, height }) => [width, height]);
  await tab.open("?level=wilds", "play");
  assert.deepEqual(await pixels(), [1350, 900]);
  for (const [width, height] of /** @type {const} */ ([
    [2, 2],
    [1000, 560],
  ])) {
    await tab.page.setViewportSize({ width, height });
    await tab.frames(3);
    assert.deepEqual(await pixels(), [1.5 * width, 1.5 * height]);
  }
  await tab.screenshot("dense");
});

test("an address that names no level says so over the title screen", async (t) => {
  const tab = await Tab.make(t);
  await tab.open("?level=courtyrad", "title");
  assert.match(await tab.page.innerText("#notice"), /did you mean "courtyard"/);
  await tab.screenshot("no-such-level");
});

test("a page that cannot run the game says why", async (t) => {
  const tab = await Tab.make(t);
  await tab.page.route("**/glassmind.wasm", (route) => route.fulfill({ body: "not a module" }), { times: 1 });
  await tab.open("", "failed");
  assert.match(await tab.page.innerText("#cover"), /could not be loaded/);

  await tab.page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await tab.open("", "failed");
  assert.match(await tab.page.innerText("#cover"), /needs WebGL/);
  await tab.screenshot("no-webgl");
});

test("a panic is shown with its place, and the files are still in reach", async (t) => {
  const tab = await Tab.make(t);
  await tab.open("?level=wilds", "play");
  await quickSave(tab);
  // A frame that begins inside another makes miniquad panic.
  await tab.page.evaluate(() => {
    WebGLRenderingContext.prototype.drawElements = () => wasm_exports.frame();
    Object.assign(document.querySelector("canvas")?.getContext("webgl") ?? {}, {
      drawElementsInstanced: () => wasm_exports.frame(),
    });
  });
  await tab.reach("failed");
  assert.match(await tab.page.innerText("#cover"), /crashed.*panicked at .*\.rs:\d+/s);
  await tab.screenshot("crash");
  assert.equal(tab.errors.splice(0).length, 1);
  await tab.button("Files").click();
  assert.equal(JSON.parse((await tab.download(tab.button("Download"))).text).kind, "save");
});

test("the setting for full screen follows the browser", async (t) => {
  const tab = await Tab.make(t);
  const isSet = async () => JSON.parse(await tab.text("settings.json")).full_screen;
  await tab.open("", "title");
  await tab.press("ArrowDown", "ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Enter");
  await tab.page.waitForFunction(() => document.fullscreenElement);
  assert.equal(await isSet(), true);
  await tab.page.evaluate(() => document.exitFullscreen());
  await until("the setting is off", async () => !(await isSet()));
});
