// A phone, a gamepad, and keyboards of other kinds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Tab, until } from "./harness.js";
import { Phone, SIDEWAYS, UPRIGHT } from "./phone.js";

const MAGENTA = [255, 0, 255];
/** The fill of a card that is running. */
const RUNNING = [0x16, 0x40, 0x31];

const YARD = {
  kind: "level",
  size: [14, 12],
  theme: "plain",
  variables: { waves: 0, aim: [0, 0] },
  player: {
    at: [4, 6],
    actions: {
      wave: { key: "x", tree: { root: { type: "add", key: "var.waves", by: 1 } } },
      point: { key: "right_click", tree: { root: { type: "set", key: "var.aim", value: "$input.pointer" } } },
    },
  },
  agents: [{ id: "statue", at: [9, 4], radius: 0.7, color: "#ff00ff", team: "neutral", tree: "idle" }],
};

/** @param {any} state */
function playerAt(state) {
  return state.bodies[state.player.body].at;
}

/**
 * By the menu, as a key would put the touch screen's buttons away.
 * @param {Phone} phone
 */
async function stateOf(phone) {
  const state = await phone.tab.state();
  await phone.tab.page.dispatchEvent("body", "pointerdown", { pointerType: "touch" });
  await phone.tab.frames(3);
  return state;
}

for (const [way, viewport] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`a phone that is ${way} walks, acts, aims, and opens a mind to pinch and pan`, async (t) => {
    const phone = await Phone.make(t, viewport);
    const { tab } = phone;
    await tab.addLevel("yard", YARD);
    await tab.open("?level=yard", "play");

    // One thumb leans the stick while the other presses a button.
    const [x, y] = await phone.middleOf(tab.page.locator("#stick"));
    await phone.touch("touchStart", [x, y + 50]);
    await phone.touch("touchStart", [x, y + 50], await phone.middleOf(tab.button("Wave")));
    await tab.frames(6);
    await phone.touch("touchEnd");
    const point = await phone.middleOf(tab.button("Point"));
    await phone.slide([point], [[point[0], point[1] - 80]]);
    await tab.screenshot(`phone-${way}`);
    const state = await stateOf(phone);
    const [right, down] = playerAt(state);
    assert.ok(right === 4 && down > 6, `the player is at ${right}, ${down}`);
    assert.deepEqual(state.variables["var.waves"], { Number: 1 });
    const aim = state.variables["var.aim"].Point;
    assert.deepEqual([aim[0], Math.round(aim[1] - down)], [4, -10]);

    const statue = await tab.patchOf(MAGENTA, 70);
    await phone.tap([statue.x, statue.y]);
    await tab.reach("editor");
    await until("its tree is shown running", async () => (await tab.patchOf(RUNNING, 4)).count > 500);
    const card = await tab.patchOf(RUNNING, 4);
    await tab.screenshot(`phone-${way}-mind`);
    /** @type {(apart: number) => [number, number][]} */
    const fingers = (apart) => [-apart, apart].map((by) => [card.x + by, card.y]);
    await phone.slide(fingers(100), fingers(50));
    const small = await tab.patchOf(RUNNING, 4);
    assert.ok(Math.abs(small.count / card.count - 0.25) < 0.12, `from ${card.count} pixels to ${small.count}`);
    await phone.slide([[card.x - 120, card.y + 70]], [[card.x - 40, card.y + 70]]);
    const moved = (await tab.patchOf(RUNNING, 4)).x - small.x;
    assert.ok(moved > 50 && moved < 90, `the card moved by ${moved}`);

    // The phone's own keyboard names a node, and goes away at Enter.
    await tab.press("Alt+t", "Space");
    await tab.page.dispatchEvent("body", "pointerdown", { pointerType: "touch" });
    await phone.press("Keyboard");
    for (const letter of "flee") await tab.page.keyboard.insertText(letter);
    await tab.frames(2);
    await tab.press("Enter");
    await tab.button("Keyboard").waitFor({ state: "hidden" });
    await tab.press("Control+s");
    assert.match(await tab.text("graphs/trees/untitled.json"), /"flee"/);
  });
}

test("the accelerometer slides the workshop's chest, once it is asked for", async (t) => {
  const phone = await Phone.make(t, SIDEWAYS);
  const { tab, session } = phone;
  await tab.page.context().grantPermissions(["accelerometer", "gyroscope"]);
  await session.send("Emulation.setDeviceMetricsOverride", {
    ...SIDEWAYS,
    deviceScaleFactor: 1,
    mobile: true,
    screenOrientation: { type: "landscapePrimary", angle: 90 },
  });
  for (const type of /** @type {const} */ (["accelerometer", "linear-acceleration", "gyroscope"])) {
    await session.send("Emulation.setSensorOverrideEnabled", { enabled: true, type });
    // Turned to the left, a phone has its foot at the right. That edge is lowered.
    const xyz = type === "accelerometer" ? { x: 0, y: 5, z: 8.4 } : { x: 0, y: 0, z: 0 };
    await session.send("Emulation.setSensorOverrideReadings", { type, reading: { xyz } });
  }
  await tab.open("?level=workshop", "play");
  const places = async () => (await stateOf(phone)).props.map((/** @type {any} */ prop) => prop.at);
  const before = await places();
  assert.deepEqual(await places(), before);
  await phone.press("Use tilt");
  /** @type {number[][]} */
  let slid = [];
  await until("something slides", async () => {
    const moves = (await places()).map((/** @type {number[]} */ [x = 0, y = 0], /** @type {number} */ prop) => {
      return [x - before[prop][0], y - before[prop][1]];
    });
    slid = moves.filter((/** @type {number[]} */ by) => Math.hypot(...by) > 0.3);
    return slid.length > 0;
  });
  assert.ok(
    slid.every(([x = 0, y = 0]) => x > 0.3 && Math.abs(y) < 0.05),
    JSON.stringify(slid),
  );
});

test("a gamepad works the menus and the game", async (t) => {
  const tab = await Tab.make(t, { viewport: { width: 800, height: 480 } });
  await tab.addLevel("yard", YARD);
  await tab.open("?level=yard", "play");
  /** @type {(axes: number[], ...down: number[]) => Promise<void>} */
  const hold = async (axes, ...down) => {
    const buttons = Array.from({ length: 17 }, (_, place) => ({ pressed: down.includes(place) }));
    await tab.page.evaluate(
      `navigator.getGamepads = () => [null, ${JSON.stringify({ mapping: "standard", axes, buttons })}]; 0`,
    );
    await tab.frames(1);
  };
  /** @param {number} button */
  const push = async (button) => {
    await hold([0, 0, 0, 0], button);
    await hold([0, 0, 0, 0]);
  };
  const [A, B, RT, START, DOWN] = [0, 1, 7, 9, 13];
  await hold([1, 0.05, 0, 0]);
  await tab.frames(5);
  await push(RT);
  await tab.screenshot("gamepad");
  await push(START);
  await tab.reach("menu");
  await push(B);
  await tab.reach("play");
  await push(START);
  await tab.reach("menu");
  await push(DOWN);
  await push(A);
  await until("the second row has saved", async () => (await tab.storedPaths()).includes("saves/yard-quick-1.json"));
  const { state } = JSON.parse(await tab.text("saves/yard-quick-1.json")).world;
  assert.ok(playerAt(state)[0] > 4.1);
  assert.deepEqual(state.variables["var.waves"], { Number: 1 });

  await tab.press("ArrowUp", "ArrowUp", "Enter");
  await tab.page.waitForSelector("#files[open]");
  await push(B);
  await tab.page.waitForSelector("#files", { state: "hidden" });
});

test("on a Mac with a French keyboard, the keys go by their caps and Command saves", async (t) => {
  const tab = await Tab.make(t, { viewport: { width: 800, height: 480 } });
  await tab.page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  await tab.addLevel("yard", YARD);
  await tab.open("?level=yard", "play");
  /** @type {(code: string, key: string, held?: object) => Promise<void>} */
  const type = async (code, key, held = {}) => {
    await tab.page.dispatchEvent("canvas", "keydown", { code, key, ...held });
    await tab.frames(3);
    await tab.page.dispatchEvent("canvas", "keyup", { code, key });
    await tab.frames(1);
  };
  await type("KeyW", "z");
  await type("Digit6", "§", { ctrlKey: true });
  const { state } = JSON.parse(await tab.text("saves/yard-quick-1.json")).world;
  assert.ok(playerAt(state)[1] < 6);

  await tab.press("Tab");
  await tab.reach("editor");
  await type("KeyT", "†", { altKey: true });
  await tab.click(600, 250);
  await tab.press("Space", "w", "Enter");
  await type("KeyS", "s", { metaKey: true });
  const whole = await tab.text("graphs/trees/untitled.json");
  await type("KeyW", "z", { metaKey: true });
  await type("KeyS", "s", { metaKey: true });
  assert.ok((await tab.text("graphs/trees/untitled.json")).length < whole.length, "Command+Z has undone");
});
