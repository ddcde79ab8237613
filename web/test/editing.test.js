import assert from "node:assert/strict";
import { test } from "node:test";
import { Tab, until } from "./harness.js";

/**
 * Where things are at 1280×720.
 * @satisfies {Record<string, [number, number]>}
 */
const AT = {
  newLevel: [1072, 102],
  renameLevel: [1232, 102],
  monster: [1088, 187],
  levelCorner: [560, 170],
  nodeGraphTab: [940, 19],
  levelTab: [757, 19],
  graphName: [700, 46],
  grid: [900, 300],
  treeDropDown: [385, 471],
  firstTree: [365, 499],
};

/**
 * @param {Tab} tab
 * @param {string} path
 */
async function stored(tab, path) {
  return JSON.parse(await tab.text(path));
}

/**
 * @param {Tab} tab
 * @param {string} text
 */
async function enter(tab, text) {
  await tab.page.keyboard.type(text);
  await tab.frames(2);
  await tab.press("Enter");
}

/** @param {Tab} tab */
async function draftTree(tab) {
  await tab.press("Alt+t");
  await tab.click(...AT.grid);
  await tab.press("Space");
  await enter(tab, "wait");
}

/** @param {Tab} tab */
async function copies(tab) {
  return (await tab.storedPaths()).filter((path) => path.startsWith("recovery/"));
}

test("from empty storage, a new level with a new tree is renamed, reloaded and won", async (t) => {
  const tab = await Tab.make(t);
  await tab.open("?level=wilds", "play");
  await tab.press("F4");
  await tab.reach("editor");
  await tab.click(...AT.newLevel);
  await enter(tab, "porch");
  await tab.click(...AT.monster);
  await tab.click(...AT.levelCorner);
  await tab.click(...AT.nodeGraphTab);
  await draftTree(tab);
  await tab.typeAt(...AT.graphName, "a_nap");
  await tab.click(...AT.treeDropDown);
  await tab.screenshot("tree-list");
  await tab.click(...AT.firstTree);
  await tab.press("Control+s");
  assert.equal((await stored(tab, "levels/porch.json")).agents[0].tree, "a_nap");

  await tab.typeAt(...AT.graphName, "doze");
  await tab.click(...AT.levelTab);
  await tab.frames(4);
  await tab.click(...AT.renameLevel);
  await enter(tab, "hall");
  await tab.press("Control+s");
  await tab.screenshot("renamed");
  assert.deepEqual(await tab.storedPaths(), ["graphs/trees/doze.json", "levels/hall.json"]);

  await tab.page.reload();
  await tab.reach("play");
  assert.deepEqual([await tab.page.title(), tab.warningsOnLeaving], ["hall · Glassmind", 0]);
  assert.equal((await stored(tab, "levels/hall.json")).agents[0].tree, "doze");
  await tab.page.keyboard.down("Shift");
  await tab.page.keyboard.down("d");
  await until("the level is won", async () => (await tab.storedPaths()).includes("progress.json"));
  await tab.screenshot("won");
  assert.deepEqual(Object.keys((await stored(tab, "progress.json")).won), ["/project/levels/hall.json"]);
});

test("a stored level with an error leaves the others playable, and opens to be mended", async (t) => {
  const tab = await Tab.make(t);
  const level = { kind: "level", size: [9, 9], player: { at: [2, 2] }, win: "door.on" };
  await tab.addLevel("a", level);
  await tab.open("", "title");
  await tab.open("?level=wilds", "play");
  await tab.open("?level=a", "editor");
  await tab.screenshot("broken");
});

test("a second tab leaves the first one's edits alone, and is offered them once that is closed", async (t) => {
  const first = await Tab.make(t);
  await first.open("?level=wilds", "play");
  await first.press("Tab");
  await draftTree(first);
  await until("the edit is kept", async () => (await copies(first)).length === 1);
  const before = await copies(first);

  // These keys would press Discard, were the edits on offer.
  const second = await first.beside();
  await second.open("?level=wilds", "play");
  await second.press("ArrowLeft", "Enter", "Tab");
  await second.reach("editor");
  assert.deepEqual(await copies(second), before);

  await first.page.close();
  await second.page.reload();
  await second.reach("play");
  await second.press("Enter");
  await second.reach("editor");
  await second.press("Control+s");
  assert.deepEqual(await second.storedPaths(), ["graphs/trees/untitled.json"]);
});
