// Runs a browser in a window on a private X server. Keys and the clipboard are the real ones, by way of xdotool and
// xclip. A script that the server adds to the page reports what is in it.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { ORIGIN, PATIENCE_MS, ROUTES, SITES, until } from "./server.js";

const run = promisify(execFile);

/** It asks for an expression, and hands in the value with its next request. */
const PROBE = `<script>
  const faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  console.error = (...parts) => faults.push(parts.join(" "));
  (async () => {
    for (let reply = {}; ; ) {
      const asked = await fetch("/probe", { method: "POST", body: JSON.stringify(reply) }).catch(() => null);
      const { id, code } = (await asked?.json().catch(() => null)) ?? {};
      if (!code) return;
      reply = { id, value: await (0, eval)(code).catch((error) => void faults.push(String(error))) };
    }
  })();
</script>`;

ROUTES.set("/game/", async (_, response) => {
  const page = await readFile(path.join(SITES.get("game") ?? "", "index.html"), "utf8");
  response.writeHead(200, { "Content-Type": "text/html" }).end(page.replace("</head>", `${PROBE}</head>`));
});

/** @param {import("node:child_process").ChildProcess} child */
async function end(child) {
  if (child.pid && child.exitCode === null && child.signalCode === null) {
    // With its helpers, which are in its group.
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
  }
}

export class Desktop {
  /** @type {import("node:http").ServerResponse | null} */
  #listening = null;
  /** @type {Map<number, unknown>} */
  #values = new Map();
  #asked = 0;

  /**
   * @param {import("node:test").TestContext} test
   * @param {(home: string, address: string) => Promise<string[]>} command Gives the browser's command line.
   * @param {string} query
   */
  static async open(test, command, query) {
    const home = await mkdtemp(path.join(tmpdir(), "glassmind-"));
    const screen = ["-displayfd", "1", "-noreset", "-screen", "0", "1024x640x24"];
    const server = spawn("Xvfb", screen, { detached: true, stdio: ["ignore", "pipe", "ignore"] });
    const [number] = await once(server.stdout, "data");
    const desktop = new Desktop({
      PATH: process.env.PATH,
      HOME: home,
      LC_ALL: "C.UTF-8",
      DISPLAY: `:${String(number).trim()}`,
    });
    const [program = "", ...rest] = await command(home, `${ORIGIN}/game/${query}`);
    const browser = spawn(program, rest, { env: desktop.env, detached: true, stdio: "ignore" });
    test.after(async () => {
      await end(browser);
      server.kill();
      await rm(home, { recursive: true, maxRetries: 3 });
    });
    await desktop.ask("true");
    // xdotool's own waiting fails if some other window closes while it looks.
    let id = "";
    await until("the window opens", async () => {
      const found = await desktop.xdotool("search", "--onlyvisible", "--name", "Glassmind").catch(() => "");
      id = found.split("\n")[0] ?? "";
      return id;
    });
    // There is no window manager to place it or give it the keyboard.
    await desktop.xdotool("windowmove", id, "0", "0", "windowsize", id, "1024", "640", "windowfocus", id);
    return desktop;
  }

  /** @param {NodeJS.ProcessEnv} env */
  constructor(env) {
    this.env = env;
    ROUTES.set("/probe", async (request, response) => {
      const { id, value } = /** @type {{id?: number, value?: unknown}} */ (await json(request));
      if (id !== undefined) this.#values.set(id, value);
      this.#listening = response;
    });
  }

  /**
   * The value of an expression in the page, which may use `await`.
   * @param {string} expression
   * @returns {Promise<any>}
   */
  async ask(expression) {
    const id = ++this.#asked;
    await until("the page listens", async () => this.#listening);
    this.#listening?.end(JSON.stringify({ id, code: `(async () => (${expression}))()` }));
    this.#listening = null;
    await until(`the page answers ${expression}`, async () => this.#values.has(id));
    return this.#values.get(id);
  }

  /** @param {string[]} words */
  async xdotool(...words) {
    return (await run("xdotool", words, { env: this.env, timeout: PATIENCE_MS })).stdout;
  }

  async frames() {
    await this.ask("await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.xdotool("key", key, "sleep", "0.1");
      await this.frames();
    }
  }

  /**
   * @param {number} right As a share of the screen's width.
   * @param {number} down
   */
  async click(right, down) {
    await this.xdotool("mousemove", String(Math.round(1024 * right)), String(Math.round(640 * down)), "sleep", "0.1");
    await this.frames();
    await this.xdotool("click", "1", "sleep", "0.1");
    await this.frames();
  }

  /** @param {string} screen */
  async reach(screen) {
    await until(`the page shows ${screen}`, async () => {
      const shown = await this.ask("document.body?.dataset.screen");
      assert.notEqual(shown, "failed", await this.ask("document.getElementById('cover')?.innerText"));
      return shown === screen;
    });
    await this.frames();
  }

  async reload() {
    await this.ask("void setTimeout(() => location.reload(), 300)");
    const old = this.#listening;
    await until("the new page listens", async () => this.#listening !== old);
  }

  /** @returns {Promise<Record<string, string>>} Every stored file, by path. */
  files() {
    const file = "(path) => [path, new TextDecoder().decode(storage.read(path))]";
    return this.ask(`await import("./storage.js").then((storage) => Object.fromEntries(storage.paths().map(${file})))`);
  }

  async clipboard() {
    const read = run("xclip", ["-out", "-selection", "clipboard"], { env: this.env, timeout: 5000 });
    return (await read.catch(() => ({ stdout: "" }))).stdout;
  }

  /**
   * As another program would. xclip ends with the X server.
   * @param {string} text
   */
  async copy(text) {
    spawn("xclip", ["-selection", "clipboard"], { env: this.env, stdio: ["pipe", "ignore", "ignore"] }).stdin.end(text);
    await until("the clipboard is filled", async () => (await this.clipboard()) === text);
  }

  /**
   * Gives how many colours are on the screen. The picture is kept in the folder that SCREENSHOTS names, if it names one.
   * @param {string} name
   */
  async screenshot(name) {
    const file = path.join(process.env.SCREENSHOTS ?? this.env.HOME ?? "", `${name}.png`);
    await run("import", ["-window", "root", file], { env: this.env });
    return Number((await run("identify", ["-format", "%k", file])).stdout);
  }
}
