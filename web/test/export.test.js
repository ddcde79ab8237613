import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import test from "node:test";
import { SITES, Tab } from "./harness.js";

const glassmind = process.env.GLASSMIND;

test("an exported game plays alone, with storage of its own", { skip: !glassmind && "set GLASSMIND" }, async (t) => {
  const folder = await mkdtemp(path.join(tmpdir(), "export-"));
  t.after(() => rm(folder, { recursive: true }));
  /** @param {string[]} words */
  const run = (...words) => execFileSync(glassmind ?? "", words, { cwd: folder, stdio: "pipe" });
  run("new", "chase", "--template", "maze");
  const manifest = { kind: "project", title: "Chase", id: "chase", editor: false };
  await writeFile(path.join(folder, "chase/project.json"), JSON.stringify(manifest));
  run("export", "chase", "--out", "site", "--web", "--site", SITES.get("game") ?? "");
  await rm(path.join(folder, "chase"), { recursive: true });
  SITES.set("chase", path.join(folder, "site"));

  const tab = await Tab.make(t);
  await tab.open("", "title", "chase");
  assert.equal(await tab.page.title(), "Chase");
  await tab.press("Enter");
  await tab.reach("play");
  assert.equal(new URL(tab.page.url()).searchParams.get("level"), "maze");
  await tab.press("Tab", "F6");
  await tab.reach("play");
  const keys = await tab.page.evaluate(() => Object.keys(localStorage));
  assert.ok(keys.includes("glassmind-games/chase/saves/maze-quick-1.json"), `${keys}`);
  assert.ok(!keys.some((key) => key.startsWith("glassmind/")), `${keys}`);
});
