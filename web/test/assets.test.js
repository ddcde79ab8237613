import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { BLUE, GAME, GONG_HERTZ, GREEN, MUSIC_HERTZ, OGG, png, RED, sheet, TEXT_COLOR, wav } from "./assets.js";
import { folderOf, Tab, until } from "./harness.js";

const PATHS = Object.keys(GAME).sort();

/** @param {import("node:test").TestContext} t */
async function atFiles(t) {
  const tab = await Tab.make(t);
  await tab.open("", "title");
  await tab.showFiles();
  return tab;
}

test("loose images, sounds and a font find their folders, play, and reload when they are replaced", async (t) => {
  const tab = await Tab.make(t);
  const hear = await tab.listenFor(GONG_HERTZ, MUSIC_HERTZ, 2500);
  await tab.open("", "title");
  await tab.showFiles();
  const ink = await tab.pixelsOf(TEXT_COLOR);
  const loose = Object.entries(GAME).map(([name, content]) => [path.basename(name), content]);
  assert.match(await tab.upload(Object.fromEntries(loose)), /^Stored 9 files/);
  assert.deepEqual(await tab.storedPaths(), PATHS.map((name) => name.replace("cave/", "")).sort());
  await until("the letters are solid blocks", async () => (await tab.pixelsOf(TEXT_COLOR)) > ink + 5000);
  await tab.screenshot("assets-stored");

  await tab.open("?level=yard", "play");
  await tab.press("Shift");
  await hear(MUSIC_HERTZ);
  await hear(GONG_HERTZ);
  assert.ok((await tab.pixelsOf(GREEN)) > 1000, "the sheet's idle frame is drawn");
  await tab.screenshot("assets-played");

  await tab.showFiles();
  const report = await tab.upload({ "Hero (1).PNG": png([RED, BLUE]), "gong.wav": wav(2500, 0.5) });
  assert.match(report, /replaces your assets\/images\/hero\.png, assets\/sounds\/gong\.wav/);
  await tab.button("Replace").click();
  await tab.report();
  await tab.button("Close").click();
  await tab.press("Escape");
  await until("the new image is drawn", async () => (await tab.pixelsOf(BLUE)) > 1000);
  await hear(2500);
});

test("a folder of far more than 5 MB is stored, outlasts a reload, and comes out as it went in", async (t) => {
  const long = wav(300, 130);
  const extras = { "assets/sounds/long.wav": long, "assets/images/hero.aseprite": "", ".git/a.json": "", "b.json": "" };
  const tab = await atFiles(t);
  const report = await tab.upload(await folderOf(t, { ...GAME, ...extras }));
  assert.match(report, /^Stored 10 files.*Left out.*hero\.aseprite, .*\/b\.json/s);
  await tab.open("", "title");
  await tab.showFiles();
  assert.equal(await tab.page.innerText("#files-usage"), "12.5 MB stored");
  assert.ok((await tab.download(tab.rowButton("long.wav", "Download"))).bytes.equals(long));

  // A download has no folder, and still finds its way back.
  assert.match(await tab.upload({ "moss.png": png([RED]) }), /replaces your assets\/images\/cave\/moss\.png/);
  const tiles = await folderOf(t, { "pack/images/wet/mud.png": png([RED]), "pack/licence.txt": "Free." });
  assert.match(await tab.upload(path.join(tiles, "pack")), /^Stored assets\/images\/wet\/mud\.png/);
  const all = await tab.download(tab.button("Download all"));
  const paths = await tab.storedPaths();
  await tab.page.close();

  const other = await atFiles(t);
  assert.match(await other.upload({ [all.name]: all.bytes }), /^Stored 11 files/);
  assert.deepEqual(await other.storedPaths(), paths);
  assert.ok((await other.download(other.rowButton("long.wav", "Download"))).bytes.equals(long));
  assert.ok((await other.download(other.rowButton("moss.png", "Download"))).bytes.equals(png([BLUE])));
});

test("a damaged or oversized asset is refused with its cause, and changes nothing", async (t) => {
  const tab = await atFiles(t);
  await tab.upload(await folderOf(t, GAME));
  const before = await tab.texts();
  const huge = await folderOf(t, { "huge.wav": Buffer.alloc((64 << 20) + 1) });
  const manifest = JSON.stringify({ kind: "project", title: "A", font: "blcks" });
  /** @type {[Record<string, string | Buffer> | string, RegExp][]} */
  const cases = [
    [{ "a.png": png([RED]).subarray(0, 50), "good.png": png([RED]) }, /images\/a\.png.*error: the file is damaged/],
    [{ "a.png": png(Array(513).fill(RED)) }, /4104 by 8 pixels, and the limit is 4096/],
    [{ "hero.png": png([RED]) }, /hero\.json:1:\d+: this frame leaves the image/],
    [{ "a.json": sheet("a.png") }, /Choose a file together.*no image named "a"/s],
    [{ "a.ogg": OGG.subarray(0, 5000) }, /sounds\/a\.ogg.*error: the file is cut short/],
    [{ "a.wav": "ID3" }, /neither WAV nor Ogg/],
    [{ "theme.wav": wav(100, 0.1) }, /theme\.ogg has the same name/],
    [{ "a.mp3": "ID3" }, /does not read this kind of file.*Ogg Vorbis/s],
    [{ "a.ttf": "letters" }, /fonts\/a\.ttf.*error: the file is damaged/],
    [{ "a.zip": "PK" }, /a\.zip.*error: the file is damaged/],
    [{ "project.json": manifest }, /project\.json:1:\d+: error: .*did you mean "blocks"/s],
    [path.join(huge, "huge.wav"), /huge\.wav: error: the file is larger than 64 MiB/],
  ];
  for (const [files, expected] of cases) {
    const report = await tab.upload(files);
    assert.match(report, /^Nothing was stored/);
    assert.match(report, expected);
  }
  assert.deepEqual(await tab.texts(), before);
});

test("a folder that is dropped on the page keeps its layout", async (t) => {
  const tab = await Tab.make(t);
  await tab.open("", "title");
  const session = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files: [await folderOf(t, GAME)], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
  }
  assert.match(await tab.report(), /^Stored 9 files/);
  assert.deepEqual(await tab.storedPaths(), PATHS);
});
