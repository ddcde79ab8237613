import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ORIGIN, ROOT, Tab, until } from "./harness.js";

/** @param {string} name */
const sample = (name) => readFileSync(path.join(ROOT, "tests/samples", name), "utf8");
/** @type {Record<string, string>} */
const VERSION_1 = JSON.parse(sample("browser/v1-local-storage.json"));
const VERSION_1_FILES = {
  ...Object.fromEntries(Object.entries(VERSION_1).map(([key, entry]) => [key.slice(10), entry.slice(5)])),
  "replays/vault-1.json": sample("v1-vault-replay.json"),
};
const SAVE = "saves/wilds-quick-1.json";

/**
 * These tests do not look at the picture, and a small one is drawn sooner.
 * @param {import("node:test").TestContext} t
 */
const small = (t) => Tab.make(t, { viewport: { width: 700, height: 480 } });

/** @param {Tab} tab */
const localKeys = (tab) => tab.page.evaluate(() => Object.keys(localStorage).sort());

/** @param {Tab} tab */
const settle = (tab) => until("the log is empty", async () => (await localKeys(tab)).length === 0);

/**
 * @param {Tab} tab
 * @param {Record<string, string>} entries
 */
async function putInLocalStorage(tab, entries) {
  const blank = { contentType: "text/html", body: '<link rel="icon" href="data:,">' };
  await tab.page.route("**/blank", (route) => route.fulfill(blank), { times: 1 });
  await tab.page.goto(`${ORIGIN}/blank`);
  await tab.page.evaluate((entries) => Object.assign(localStorage, entries), entries);
}

/**
 * @param {Tab} tab
 * @param {string} path
 * @param {string} text
 */
function write(tab, path, text) {
  return tab.withStorage(`storage.write("${path}", new TextEncoder().encode(${JSON.stringify(text)}))`);
}

/** In the page: from now on no write to the database ends, as if the tab had closed first. */
function stallWrites() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    const linger = () => {
      if (!document.body.dataset.isReleased) this.count().onsuccess = linger;
    };
    linger();
    document.body.dataset.isStalled = "yes";
    return put.call(this, value, key);
  };
}

/** In the page. */
function fillLocalStorage() {
  for (let size = 1 << 22, count = 0; size > 0; count++) {
    try {
      localStorage.setItem(`ballast-${count}`, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

/**
 * @param {Tab} tab
 * @param {number} quotaSize
 */
async function limitStorage(tab, quotaSize) {
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: ORIGIN, quotaSize });
}

test("what version 1 stored moves over whole, though the first try is cut short", async (t) => {
  const first = await small(t);
  await putInLocalStorage(first, { ...VERSION_1, "glassmind-games/other/settings.json": "text:{}" });
  await first.page.addInitScript(stallWrites);
  await first.page.goto(`${ORIGIN}/game/`);
  await first.page.waitForSelector("body[data-is-stalled]", { state: "attached" });
  const tab = await first.beside();
  await first.page.close();

  await tab.open("?level=porch", "play");
  assert.deepEqual(await localKeys(tab), ["glassmind-games/other/settings.json"]);
  await tab.open("?run=replays/vault-1.json", "play");
  assert.match(tab.page.url(), /level=vault/);
  assert.deepEqual(await tab.texts(), VERSION_1_FILES);

  // As if the browser had died before it could note their removal, and a tab of version 1 had written since.
  await write(tab, "levels/porch.json", "newer");
  await putInLocalStorage(tab, { ...VERSION_1, "glassmind/saves/torn.json": "zlib:AAAA" });
  await tab.open("", "title");
  assert.match(await tab.page.innerText("#notice"), /older version.*levels\/porch\.older-1\.txt/s);
  assert.deepEqual(await tab.texts(), {
    ...VERSION_1_FILES,
    "levels/porch.json": "newer",
    "levels/porch.older-1.txt": VERSION_1["glassmind/levels/porch.json"]?.slice(5),
    "saves/torn.damaged-1.txt": "zlib:AAAA",
  });
});

test("what version 1 stored stays where it is while the database is full", async (t) => {
  const tab = await small(t);
  await putInLocalStorage(tab, VERSION_1);
  await limitStorage(tab, 20_000);
  await tab.open("?level=porch", "play");
  assert.match(await tab.page.innerText("#notice"), /storage is full/);
  assert.deepEqual(await tab.texts(), VERSION_1_FILES);
  assert.deepEqual(await localKeys(tab), Object.keys(VERSION_1).sort());
});

test("a save and a deletion outlast a tab that closes before the database has them", async (t) => {
  const first = await small(t);
  await first.open("?level=wilds", "play");
  await write(first, "saves/gone.json", "{}");
  await write(first, "assets/old.txt", "kept");
  await settle(first);
  await first.page.evaluate(stallWrites);
  await first.press("F6");
  await first.withStorage('storage.remove("saves/gone.json")');
  // Half of a rename must not be kept, and the log takes only text.
  await first.withStorage('[storage.write("assets/new.txt", new Uint8Array([255])), storage.remove("assets/old.txt")]');
  const save = await first.text(SAVE);
  const tab = await first.beside();
  await first.page.close();

  await tab.open("", "title");
  assert.deepEqual(await tab.texts(), { [SAVE]: save, "assets/old.txt": "kept" });
  assert.deepEqual(await localKeys(tab), []);
});

test("a save that the log has no room for is not shown as done until it is", async (t) => {
  const tab = await small(t);
  await tab.open("?level=wilds", "play");
  await tab.page.evaluate(fillLocalStorage);
  await tab.page.evaluate(stallWrites);
  await tab.press("F6");
  assert.ok(await tab.page.isVisible("#storing"));
  assert.ok(await tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
  await tab.screenshot("storing");
  await tab.page.evaluate(() => Object.assign(document.body.dataset, { isReleased: "yes" }));
  await tab.page.waitForSelector("#storing", { state: "hidden" });
  await tab.open("", "title");
  assert.deepEqual([await tab.storedPaths(), tab.warningsOnLeaving], [[SAVE], 0]);
});

test("two tabs see each other's files, and a late write does not undo a newer one", async (t) => {
  const first = await small(t);
  await first.open("", "title");
  const second = await first.beside();
  await second.open("", "title");
  await write(first, "assets/a.txt", "first");
  await write(second, "assets/b.txt", "second");
  await first.withStorage('storage.writeAll(new Map([["assets/c.txt", new Uint8Array([65])]]))');
  for (const tab of [first, second]) {
    await until("it has all three", async () => (await tab.storedPaths()).length === 3);
  }
  await second.withStorage('storage.remove("assets/a.txt")');
  await until("the other has lost it too", async () => (await first.storedPaths()).length === 2);
  await settle(second);
  await second.page.close();

  const stale = { "log:glassmind/5/assets/a.txt": "text:stale", "log:glassmind/5/assets/b.txt": "deleted" };
  await putInLocalStorage(first, stale);
  await first.open("", "title");
  assert.deepEqual(await first.texts(), { "assets/b.txt": "second", "assets/c.txt": "A" });
});

test("a full store refuses a whole upload, offers a failed save for download, and recovers", async (t) => {
  const tab = await Tab.onDisk(t);
  await limitStorage(tab, 2_000_000);
  await tab.open("?level=wilds", "play");
  await tab.showFiles();
  /** @param {number} size Text that does not pack. */
  const tree = (size) =>
    `// ${randomBytes(size * 0.75).toString("base64")}\n{ "kind": "tree", "root": { "type": "wait", "seconds": 1 } }`;
  assert.match(await tab.upload({ "bulk.json": tree(1_200_000) }), /^Stored/);
  const report = await tab.upload({ "a.json": tree(4), "b.json": tree(3_000_000) });
  assert.match(report, /^Nothing was stored: the browser's storage is full/);
  assert.deepEqual(await tab.storedPaths(), ["graphs/trees/bulk.json"]);
  await tab.button("Close").click();

  assert.equal(await write(tab, "graphs/trees/late.json", tree(1_200_000)), null);
  await tab.page.getByText(/storage is full.*safe in a small reserve/).waitFor();
  await tab.open("?level=wilds", "play");
  await tab.button("Dismiss").click();
  await tab.page.evaluate(fillLocalStorage);
  await tab.press("F6");
  assert.match(await tab.page.innerText("#notice"), /storage is full\. Not stored: saves\/wilds-quick-1\.json/);
  await tab.screenshot("full");
  await tab.button("Files").click();
  assert.equal(JSON.parse((await tab.download(tab.rowButton("Not stored", "Download"))).text).level, "wilds");

  await tab.rowButton("bulk.json", "Delete").click();
  await tab.button("Delete it").click();
  await until("the reserve is stored", async () => (await localKeys(tab)).every((key) => key.startsWith("ballast")));
  await tab.open("", "title");
  assert.deepEqual([await tab.storedPaths(), tab.warningsOnLeaving], [["graphs/trees/late.json"], 0]);
});

test("with storage blocked the game plays, and warns before a save is lost", async (t) => {
  const tab = await small(t);
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, indexedDB: { get } });
  });
  await tab.open("?level=wilds", "play");
  assert.match(await tab.page.innerText("#notice"), /blocks storage/);
  await tab.button("Dismiss").click();
  await tab.press("F6");
  assert.match(await tab.page.innerText("#notice"), /Not stored: saves\/wilds-quick-1\.json/);
  await tab.page.reload();
  assert.equal(tab.warningsOnLeaving, 1);
});
