import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, Tab, until } from "./harness.js";

/** Every later release has to take this. */
const PROJECT = readFileSync(path.join(import.meta.dirname, "v1-project.json"), "utf8");
/** @type {Record<string, string>} */
const FILES = JSON.parse(PROJECT).files;
const TREE = "graphs/trees/dozer.json";
const NODE = JSON.stringify({ kind: "tree", root: { id: "nap", type: "wait", seconds: 77 } });

/** @param {Record<string, unknown>} files */
const project = (files) => JSON.stringify({ version: 1, kind: "project", files }, null, 2);

/**
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function withPorch(t, options = {}) {
  const tab = await Tab.make(t, options);
  await tab.open("", "title");
  await tab.showFiles();
  assert.match(await tab.upload({ "backup.json": PROJECT }), /Stored 3 files/);
  return tab;
}

/**
 * Opens the editor, and gives it the keys with a click on an empty part of its canvas.
 * @param {Tab} tab
 */
async function edit(tab) {
  await tab.press("Tab");
  await tab.reach("editor");
  await tab.click(1240, 140);
}

/**
 * The graph on the canvas, as it comes out through the system's clipboard.
 * @param {Tab} tab
 */
async function copiedGraph(tab) {
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.press("Control+a", "Control+c");
  const read = () => tab.page.evaluate(() => navigator.clipboard.readText());
  await until("the graph is copied", read);
  return read();
}

test("an edit outlasts a reload, saved or not, and moves to another browser", async (t) => {
  const tab = await withPorch(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await tab.button("Play").click();
  await tab.reach("play");
  assert.equal(await tab.page.title(), "The Porch · Glassmind");
  await edit(tab);
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), NODE);
  await tab.press("Control+v", "Control+s");
  assert.match(await tab.text(TREE), /He never wakes.*"seconds": 77/s);

  await tab.page.reload();
  await tab.reach("play");
  assert.equal(tab.warningsOnLeaving, 0);
  await edit(tab);
  assert.match(await copiedGraph(tab), /"seconds": 77/);

  await tab.click(1240, 140);
  await tab.press("n");
  await tab.page.keyboard.type("It's 5/8 done?");
  await tab.frames(2);
  await tab.click(1240, 140);
  await tab.screenshot("edited");
  await until("the unsaved note is kept", async () => JSON.stringify(await tab.texts()).includes("It's 5/8 done?"));
  await tab.page.reload();
  await tab.reach("play");
  assert.equal(tab.warningsOnLeaving, 1);
  await tab.screenshot("offer");
  await tab.press("Enter");
  await tab.reach("editor");
  await tab.press("Control+s", "Tab");

  await tab.showFiles();
  const file = await tab.download(tab.rowButton(TREE, "Download"));
  assert.equal(file.name, "dozer.json");
  assert.match(file.text, /It's 5\/8 done\?/);
  const all = await tab.download(tab.button("Download all"));
  await tab.screenshot("files");

  const other = await Tab.make(t);
  await tab.page.close();
  await other.open("", "title");
  await other.showFiles();
  assert.match(await other.upload({ [all.name]: all.bytes }), /Stored 3 files/);
  assert.deepEqual(await other.texts(), { ...FILES, [TREE]: file.text });
});

test("a bad upload is refused with its place and cause, and changes nothing", async (t) => {
  const tab = await withPorch(t);
  const before = await tab.texts();
  const level = '{ "kind": "level", "size": [9, 9],\n  "agents": [{ "id": "a", "at": [2, 2], "tree": "dozr" }] }';
  /** @type {[Record<string, string | Buffer>, RegExp][]} */
  const cases = [
    [{ "a.json": '{\n  "kind": "tree"\n  "root": {}\n}' }, /a\.json:[23]:\d+: error: .*comma/],
    [{ "a.json": "" }, /a\.json:1:1: error/],
    [{ "a.json": Buffer.from([0x7b, 0xff, 0x7d]) }, /a\.json:1:2: error: .*UTF-8/],
    [{ "a.json": "[".repeat(100_000) }, /a\.json:1:\d+: error: .*320/],
    [{ "a.json": "{}" }, /does not say what kind/],
    [{ "a#b.json": NODE }, /cannot be a name/],
    [{ "a.json": '{ "kind": "settings", "volume": 7 }' }, /settings\.json:1:33: error/],
    [{ "a.json": '{ "kind": "save" }' }, /saves\/a\.json:1:1: error: the file is damaged/],
    [{ "a.json": NODE, "a (1).json": NODE }, /two of the files/],
    [{ "a.json": PROJECT.replace('"version": 1', '"version": 2') }, /a\.json:2:14: error: .*version 2/],
    [{ "a.json": project({ "../x.json": NODE }) }, /a\.json:5:5: error: .*not a path/],
    [{ "a.json": project({ "levels/x.json": 4 }) }, /a\.json:5:22: error/],
    [{ "good.json": NODE, "yard.json": level }, /levels\/yard\.json:2:49: error.*did you mean "dozer"/s],
  ];
  for (const [files, expected] of cases) {
    const report = await tab.upload(files);
    assert.match(report, /^Nothing was stored/);
    assert.match(report, expected);
  }
  await tab.screenshot("refused");
  assert.deepEqual(await tab.texts(), before);
});

test("replacing a file, keeping a flawed one and deleting one each ask first", async (t) => {
  const tab = await withPorch(t);
  const tree = () => tab.text(TREE);
  assert.match(await tab.upload({ "Dozer (2).json": NODE }), /replaces your graphs\/trees\/dozer\.json/);
  assert.equal(await tree(), FILES[TREE]);
  await tab.button("Replace").click();
  await tab.report();
  assert.equal(await tree(), NODE);

  const flawed = project({ "graphs/trees/draft.json": NODE.replace("wait", "wiat"), "level/x.json": NODE });
  assert.match(await tab.upload({ "a.json": flawed }), /draft\.json:1:.*"wiat".*move it to graphs\/trees\/x\.json/s);
  await tab.button("Store anyway").click();
  assert.match(await tab.report(), /Stored 2 files/);

  await tab.rowButton(TREE, "Delete").click();
  await tab.page.getByText(/It is named in levels\/porch\.json/).waitFor();
  assert.ok((await tab.storedPaths()).includes(TREE));
  await tab.button("Delete it").click();
  await tab.page.getByText(`Deleted ${TREE}.`).waitFor();
  assert.ok(!(await tab.storedPaths()).includes(TREE));
});

test("a replay from the desktop is stored, and plays", async (t) => {
  const tab = await withPorch(t);
  const replay = readFileSync(path.join(ROOT, "tests/samples/v1-vault-replay.json"), "utf8");
  assert.match(await tab.upload({ "heist.json": replay }), /Stored replays\/heist\.json/);
  assert.equal(await tab.text("replays/heist.json"), replay);
  await tab.rowButton("heist", "Play").click();
  await tab.reach("play");
  assert.match(tab.page.url(), /level=vault/);
  await tab.screenshot("replay");
});

test("a setting outlasts a reload, and a damaged file of settings is set aside", async (t) => {
  const tab = await Tab.make(t);
  const volume = async () => {
    await tab.open("", "title");
    await tab.press("ArrowDown", "ArrowDown", "Enter", "ArrowLeft");
    return JSON.parse(await tab.text("settings.json")).volume;
  };
  const first = await volume();
  assert.equal(Math.round(20 * (first - (await volume()))), 1);
  await tab.withStorage('storage.write("settings.json", new TextEncoder().encode("{ broken"))');
  await tab.open("", "title");
  assert.deepEqual(await tab.storedPaths(), ["settings.damaged-1.txt"]);
});

test("a file dropped on the game is uploaded", async (t) => {
  const tab = await Tab.make(t);
  await tab.open("?level=wilds", "play");
  await tab.page.$eval(
    "canvas",
    (canvas, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "napper.json"));
      canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    NODE,
  );
  assert.match(await tab.report(), /Stored graphs\/trees\/napper\.json/);
});
