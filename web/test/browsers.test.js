// Firefox, and WebKitGTK for Safari's engine.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Desktop } from "./desktop.js";
import { onPath, PORT, ROOT, until } from "./server.js";

/** Whatever Firefox would fetch for itself goes to the test's own server, and no further. */
const FIREFOX_SETTINGS = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": PORT,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": PORT,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "webgl.force-enabled": true,
};

/** @type {Record<string, (home: string, address: string) => Promise<string[]>>} */
const BROWSERS = {
  async Firefox(home, address) {
    const program = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
    assert.ok(program, "there is no firefox on PATH: install it, or set FIREFOX");
    const lines = Object.entries(FIREFOX_SETTINGS).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
    await writeFile(path.join(home, "user.js"), lines.join("\n"));
    return [program, "--no-remote", "--profile", home, address];
  },
  async WebKitGTK(_, address) {
    const debian = ["4.1", "4.0"].map((version) => `/usr/lib/x86_64-linux-gnu/webkit2gtk-${version}/MiniBrowser`);
    const program = process.env.MINIBROWSER ?? debian.find(existsSync);
    assert.ok(program, "there is no MiniBrowser: install webkit2gtk-driver, or set MINIBROWSER");
    // As in Safari, a page may copy only within a key press or a click.
    return [program, "--javascript-can-access-clipboard=false", address];
  },
};

/** @param {Desktop} desktop */
async function playerX(desktop) {
  await desktop.press("F6");
  const saves = Object.entries(await desktop.files()).filter(([path]) => path.includes("-quick-"));
  const [, text = "{}"] = saves.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true })).at(-1) ?? [];
  const { state } = JSON.parse(text).world;
  return state.bodies[state.player.body].at[0];
}

for (const [name, command] of Object.entries(BROWSERS)) {
  test(`${name} plays, edits, copies, pastes and reloads`, async (t) => {
    const desktop = await Desktop.open(t, command, "?level=first_night");
    await desktop.reach("play");
    await desktop.click(0.7, 0.6);
    if ((await desktop.ask("document.body.dataset.screen")) === "menu") await desktop.press("Escape");
    const start = await playerX(desktop);
    await desktop.xdotool("keydown", "d");
    await until("the player has walked", async () => (await playerX(desktop)) > start + 1);
    await desktop.xdotool("keyup", "d");
    assert.ok((await desktop.screenshot(`${name}-play`)) > 5000, "the level is drawn");

    await desktop.press("Tab");
    await desktop.reach("editor");
    await desktop.press("alt+t");
    await desktop.click(0.75, 0.55);
    await desktop.press("space", "w", "a", "i", "t", "Return");
    // Until a browser has forgotten the last plain key, that would allow the copy.
    await sleep(5200);
    await desktop.press("ctrl+a", "ctrl+c");
    await until("the node is on the clipboard", async () => (await desktop.clipboard()).includes('"wait"'));
    await desktop.copy((await desktop.clipboard()).replaceAll('"wait"', '"flee"'));
    await desktop.press("ctrl+v", "ctrl+s");
    await desktop.screenshot(`${name}-editor`);
    const saved = async () => (await desktop.files())["graphs/trees/untitled.json"] ?? "";
    await until("the pasted node is saved", async () => (await saved()).includes('"flee"'));
    const before = await saved();
    assert.deepEqual(await desktop.ask("faults"), []);

    await desktop.reload();
    await desktop.reach("play");
    assert.equal(await saved(), before);
    if (process.env.GLASSMIND) {
      const line = execFileSync(process.env.GLASSMIND, ["run", "courtyard", "--ticks", "600"], { cwd: ROOT });
      const errand = JSON.stringify({ errand: "hash", level: "courtyard", ticks: 600 });
      const hash = await desktop.ask(`(await (await import("./program.js")).carryOut(${errand})).value`);
      assert.equal(hash, JSON.parse(String(line)).hash);
    }
    assert.deepEqual(await desktop.ask("faults"), []);
  });
}
