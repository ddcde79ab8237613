import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import test from "node:test";
import { GAME, GONG_HERTZ, GREEN, MUSIC_HERTZ, TEXT_COLOR } from "./assets.js";
import { folderOf, SITES, Tab } from "./harness.js";

const glassmind = process.env.GLASSMIND;
const needsDesktop = { skip: !glassmind && "set GLASSMIND" };

/**
 * @param {string} folder
 * @param {string[]} words
 */
function run(folder, ...words) {
  execFileSync(glassmind ?? "", words, { cwd: folder, stdio: "pipe" });
}

/**
 * Exports the project of this name in `folder`, deletes it, and serves the export under that name.
 * @param {string} folder
 * @param {string} name
 */
async function publish(folder, name) {
  run(folder, "export", name, "--out", "site", "--web", "--site", SITES.get("game") ?? "");
  await rm(path.join(folder, name), { recursive: true });
  SITES.set(name, path.join(folder, "site"));
}

test("an exported game plays alone, with storage of its own", needsDesktop, async (t) => {
  const folder = await folderOf(t, {});
  run(folder, "new", "chase", "--template", "maze");
  const manifest = { kind: "project", title: "Chase", id: "chase", editor: false };
  await writeFile(path.join(folder, "chase/project.json"), JSON.stringify(manifest));
  await publish(folder, "chase");

  const tab = await Tab.make(t);
  await tab.open("", "title", "chase");
  assert.equal(await tab.page.title(), "Chase");
  await tab.press("Enter");
  await tab.reach("play");
  assert.equal(new URL(tab.page.url()).searchParams.get("level"), "maze");
  await tab.press("Tab", "F6");
  await tab.reach("play");
  await tab.open("", "title");
  assert.deepEqual(await tab.storedPaths(), []);
  await tab.open("", "title", "chase");
  assert.deepEqual(await tab.storedPaths(), ["saves/maze-quick-1.json"]);
});

test("an exported game has its own images, sounds, music and font", needsDesktop, async (t) => {
  const files = Object.entries(GAME).map(([name, content]) => [`lilt/${name}`, content]);
  await publish(await folderOf(t, Object.fromEntries(files)), "lilt");

  const tab = await Tab.make(t);
  const hear = await tab.listenFor(GONG_HERTZ, MUSIC_HERTZ);
  await tab.open("", "title", "lilt");
  await tab.screenshot("export-title");
  assert.ok((await tab.pixelsOf(TEXT_COLOR)) > 8000, "the letters are solid blocks");
  await tab.press("Enter");
  await tab.reach("play");
  await hear(MUSIC_HERTZ);
  await hear(GONG_HERTZ);
  assert.ok((await tab.pixelsOf(GREEN)) > 1000);
});
