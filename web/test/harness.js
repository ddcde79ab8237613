// Drives the site in headless Chromium.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { ORIGIN, onPath, PATIENCE_MS } from "./server.js";

export { ORIGIN, ROOT, SITES, until } from "./server.js";

const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
assert.ok(executablePath, "there is no chromium on PATH: install it, or set CHROMIUM");

const LAUNCH = { executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"] };
const VIEWPORT = { width: 1280, height: 720 };
const browser = await chromium.launch(LAUNCH);
after(() => browser.close());

/** One player's tab, with storage of its own. */
export class Tab {
  /**
   * Closes it at the end of the test, which fails if the page has logged an error.
   * @param {import("node:test").TestContext} test
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  static async make(test, options = {}) {
    return Tab.#within(test, await browser.newContext({ viewport: VIEWPORT, ...options }));
  }

  /**
   * In a browser of its own with a profile on disk. The others are private windows, which reckon their room erratically.
   * @param {import("node:test").TestContext} test
   */
  static async onDisk(test) {
    return Tab.#within(test, await chromium.launchPersistentContext("", { ...LAUNCH, viewport: VIEWPORT }));
  }

  /**
   * @param {import("node:test").TestContext} test
   * @param {import("playwright-core").BrowserContext} context
   */
  static async #within(test, context) {
    context.setDefaultTimeout(PATIENCE_MS);
    const tab = new Tab(await context.newPage());
    test.after(async () => {
      await context.close();
      assert.deepEqual(tab.errors, []);
    });
    return tab;
  }

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    /** @type {string[]} */
    this.errors = [];
    this.warningsOnLeaving = 0;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      // A shader or a call that WebGL refuses is only a warning, and leaves part of the picture out.
      const isRefusal = /GL_INVALID|INVALID_(ENUM|VALUE|OPERATION|FRAMEBUFFER)|shader/i.test(message.text());
      if (message.type() === "error" || isRefusal) this.errors.push(message.text());
    });
    page.on("dialog", (dialog) => {
      this.warningsOnLeaving += 1;
      dialog.accept();
    });
  }

  /**
   * @param {string} query
   * @param {string} screen
   * @param {string} site
   */
  async open(query, screen, site = "game") {
    await this.page.goto(`${ORIGIN}/${site}/${query}`);
    await this.reach(screen);
  }

  /** @param {string} screen */
  async reach(screen) {
    const body = await this.page.waitForSelector(`body[data-screen=${screen}], body[data-screen=failed]`, {
      state: "attached",
    });
    assert.equal(await body.getAttribute("data-screen"), screen, await this.page.innerText("#cover"));
    await this.frames(2);
  }

  /** @param {number} count */
  async frames(count) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(2);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames(2);
  }

  /**
   * Replaces the text of one of the game's fields, and does not leave it.
   * @param {number} x
   * @param {number} y
   * @param {string} text
   */
  async typeAt(x, y, text) {
    await this.click(x, y);
    await this.press("Control+a");
    await this.page.keyboard.type(text);
    await this.frames(2);
  }

  /** A second tab with the same storage. */
  async beside() {
    const tab = new Tab(await this.page.context().newPage());
    tab.errors = this.errors;
    return tab;
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /**
   * @param {string} row Some text of a row in the list of files.
   * @param {string} name
   */
  rowButton(row, name) {
    return this.page.locator("li", { hasText: row }).getByRole("button", { name });
  }

  /**
   * Runs a second instance of the program, as the list of files does.
   * @param {object} errand
   * @returns {Promise<string>}
   */
  errand(errand) {
    return this.page.evaluate(
      `import("./program.js").then(async (it) => (await it.carryOut(${JSON.stringify(errand)})).value)`,
    );
  }

  /**
   * Evaluates an expression in the page, in which `storage` is web/site/storage.js.
   * @param {string} expression
   */
  withStorage(expression) {
    return this.page.evaluate(`import("./storage.js").then(async (storage) => (${expression}))`);
  }

  /** @returns {Promise<string[]>} */
  storedPaths() {
    return this.withStorage("storage.paths().sort()");
  }

  /**
   * @param {string} path
   * @returns {Promise<string>}
   */
  async text(path) {
    const text = (await this.texts())[path];
    assert.ok(text !== undefined, `${path} is not stored`);
    return text;
  }

  /** @returns {Promise<Record<string, string>>} Every stored file, by path. */
  texts() {
    const file = "(path) => [path, new TextDecoder().decode(storage.read(path))]";
    return this.withStorage(`Object.fromEntries(storage.paths().map(${file}))`);
  }

  /**
   * How many of the game's pixels are about this colour.
   * @param {number[]} color Red, green and blue.
   */
  async pixelsOf(color) {
    return (await this.patchOf(color)).count;
  }

  /**
   * The same, and where their middle is on the page.
   * @param {number[]} color
   * @param {number} slack How far each part may be off.
   */
  patchOf(color, slack = 40) {
    return this.page.$eval(
      "canvas",
      async (canvas, { color, slack }) => {
        // The picture lasts only until the end of the frame that drew it.
        await new Promise(requestAnimationFrame);
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy?.drawImage(canvas, 0, 0);
        const pixels = copy?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
        let [count, x, y] = [0, 0, 0];
        for (let at = 0; at < pixels.length; at += 4) {
          if (color.every((part, index) => Math.abs(part - (pixels[at + index] ?? 0)) < slack)) {
            [count, x, y] = [count + 1, x + ((at / 4) % canvas.width), y + at / 4 / canvas.width];
          }
        }
        return { count, x: x / count / devicePixelRatio, y: y / count / devicePixelRatio };
      },
      { color, slack },
    );
  }

  /**
   * Call before the page opens. Gives a wait for one of these tones to be played next.
   * @param {number[]} tones In hertz.
   */
  async listenFor(...tones) {
    await this.page.addInitScript((tones) => {
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        const [samples, rate] = [this.buffer?.getChannelData(0) ?? [], this.buffer?.sampleRate ?? 1];
        for (const hertz of samples.length < 1024 ? [] : tones) {
          let [sine, cosine] = [0, 0];
          for (const [at, sample] of samples.entries()) {
            sine += sample * Math.sin((2 * Math.PI * hertz * at) / rate);
            cosine += sample * Math.cos((2 * Math.PI * hertz * at) / rate);
          }
          const amplitude = (2 * Math.hypot(sine, cosine)) / samples.length;
          if (amplitude > 0.02) document.body.setAttribute(`data-heard-${hertz}`, "");
        }
        start.call(this, when);
      };
    }, tones);
    return (/** @type {number} */ hertz) =>
      this.page.waitForSelector(`body[data-heard-${hertz}]`, { state: "attached" });
  }

  /**
   * The world's state, as a quick save has it.
   * @returns {Promise<any>}
   */
  async state() {
    await this.press("F6");
    const saves = (await this.storedPaths()).filter((path) => /^saves\/.*-quick-\d+\.json$/.test(path));
    const newest = saves.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
    return JSON.parse(await this.text(newest ?? "")).world.state;
  }

  /**
   * Stores a level before the page opens.
   * @param {string} name
   * @param {object} level
   */
  addLevel(name, level) {
    const entry = { key: `glassmind/levels/${name}.json`, text: `text:${JSON.stringify(level)}` };
    return this.page.addInitScript(({ key, text }) => localStorage.setItem(key, text), entry);
  }

  /** Through the last row of the title screen or the pause menu. */
  async showFiles() {
    if ((await this.page.getAttribute("body", "data-screen")) !== "title") await this.press("Escape");
    await this.press("ArrowUp", "Enter");
    await this.page.waitForSelector("#files[open]");
  }

  /** @param {import("playwright-core").Locator} button */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const bytes = await readFile(await download.path());
    return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
  }

  /**
   * Gives what the page then reports.
   * @param {Record<string, string | Buffer> | string} files By name, or the path of a file or a folder.
   */
  async upload(files) {
    await this.page.locator("#report-text").evaluate((text) => text.replaceChildren());
    const isFolder = typeof files === "string" && statSync(files).isDirectory();
    const button = this.button(isFolder ? "Upload a folder…" : "Upload…");
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), button.click()]);
    const file = (/** @type {[string, string | Buffer]} */ [name, content]) => {
      return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    };
    await chooser.setFiles(typeof files === "string" ? files : Object.entries(files).map(file));
    return this.report();
  }

  async report() {
    await this.page.locator("#report-text", { hasText: /\.$/ }).waitFor();
    return this.page.innerText("#report");
  }

  /**
   * Kept in the folder that SCREENSHOTS names, if it names one.
   * @param {string} name
   */
  screenshot(name) {
    const folder = process.env.SCREENSHOTS;
    return this.page.screenshot(folder ? { path: path.join(folder, `${name}.png`) } : {});
  }
}

/**
 * A folder that lasts for the test.
 * @param {import("node:test").TestContext} test
 * @param {Record<string, string | Buffer>} files By path.
 */
export async function folderOf(test, files) {
  const folder = await mkdtemp(path.join(tmpdir(), "glassmind-"));
  test.after(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), content);
  }
  return folder;
}
