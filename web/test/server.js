// Serves a built site on loopback.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = path.resolve(import.meta.dirname, "../..");
const SITE = path.resolve(ROOT, process.env.SITE ?? "web/dist");
/** Software rendering on a busy machine is slow. */
export const PATIENCE_MS = 60_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

assert.ok(existsSync(path.join(SITE, "glassmind.wasm")), `${SITE} holds no site: run web/build`);

/** What is served, by the name of its folder on the host. A test may add to it. */
export const SITES = new Map([["game", SITE]]);

/**
 * What is answered in place of a file, by its path.
 * @type {Map<string, import("node:http").RequestListener>}
 */
export const ROUTES = new Map();

// From a folder, and with no type for the module, as a careless host would.
const server = createServer(async (request, response) => {
  const route = ROUTES.get(request.url?.split("?")[0] ?? "");
  if (route) return route(request, response);
  const [, folder = "", name = ""] = /^\/(\w+)\/([\w.-]*)(\?|$)/.exec(request.url ?? "") ?? [];
  const site = SITES.get(folder);
  const body = site ? await readFile(path.join(site, name || "index.html")).catch(() => null) : null;
  const type = TYPES[path.extname(name || "index.html")] ?? "application/octet-stream";
  response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => {
  server.closeAllConnections();
  server.close();
});

export const { port: PORT } = /** @type {import("node:net").AddressInfo} */ (server.address());
export const ORIGIN = `http://127.0.0.1:${PORT}`;

/**
 * The first of these programs that is on the path.
 * @param {string[]} names
 */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.flatMap((folder) => names.map((name) => path.join(folder, name))).find(existsSync);
}

/**
 * @param {string} what
 * @param {() => Promise<unknown>} isSo
 */
export async function until(what, isSo) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo())) {
    assert.ok(Date.now() < deadline, `gave up waiting until ${what}`);
    await sleep(100);
  }
}
