// Loads the WebAssembly module and runs it. src/browser is the other half.

import { claim, release } from "./claims.js";
import { causeOf, say } from "./elements.js";
import { shipped, shippedKeys } from "./shipped.js";
import * as storage from "./storage.js";

/** @typedef {Record<string, (subject: string, body: string) => string | null | void>} Answers */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

/** @type {WebAssembly.Module | undefined} */
let program;

/** @param {(bytes: number) => void} showProgress */
export async function load(showProgress) {
  const response = await fetch("glassmind.wasm");
  if (!response.ok || !response.body) throw new Error(`glassmind.wasm: the server answered ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      bytes += chunk.length;
      showProgress(bytes);
      onward.enqueue(chunk);
    },
  });
  // Not every host gives the type that streaming insists on.
  const headers = { "Content-Type": "application/wasm" };
  program = await WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
  register_plugins(plugins);
}

export function isLoaded() {
  return program !== undefined;
}

/** @type {Answers} */
const STORAGE = {
  stored: storage.stored,
  stored_keys: (prefix) => storage.storedKeys(prefix).join("\n"),
  shipped,
  shipped_keys: (prefix) => shippedKeys(prefix).join("\n"),
  store: storage.store,
  remove: storage.remove,
  claim,
  release,
  held: (key) => storage.held.get(key)?.entry,
  held_keys: () => [...storage.held.keys()].join("\n"),
  hold(key, entry) {
    // The editor tries its recovery copies again several times a second.
    if (storage.held.get(key)?.entry === entry) return;
    if (!storage.held.has(key)) {
      const what = key.startsWith("recovery/") ? "Your unsaved edits" : key;
      const why = storage.isBlocked ? "This browser blocks storage" : "This browser's storage is full";
      say("notice", `${why}. ${what} will be lost when the page closes, unless you download from Files.`);
    }
    storage.held.set(key, { entry, isDownloaded: false });
  },
  unique_name: () => `${String(Date.now()).padStart(20, "0")}-${crypto.getRandomValues(new Uint32Array(1))}`,
};

/**
 * A new instance of the program.
 * @param {Answers} more Answers to what only the game asks.
 * @param {WebAssembly.ModuleImports} host What replaces functions of gl.js.
 */
export async function instantiate(more = {}, host = {}) {
  if (!program) throw new Error("the game has not loaded");
  let [errand, answer, panic, reply] = ["", "{}", "", new Uint8Array()];
  /** @type {Answers} */
  const answers = {
    ...STORAGE,
    ...more,
    errand: () => errand,
    answer(_, body) {
      answer = body;
    },
    panic(_, body) {
      panic = body;
    },
  };
  const glassmind = {
    /** @param {number} texts */
    glassmind_ask(texts) {
      const { buffer } = exports.memory;
      const words = new Uint32Array(buffer, texts >>> 0, 6);
      const [verb = "", subject = "", body = ""] = [0, 2, 4].map((at) =>
        decoder.decode(new Uint8Array(buffer, words[at], words[at + 1])),
      );
      const text = answers[verb]?.(subject, body);
      if (typeof text !== "string") return -1;
      reply = encoder.encode(text);
      return reply.length;
    },
    /** @param {number} into */
    glassmind_take_reply: (into) => new Uint8Array(exports.memory.buffer).set(reply, into >>> 0),
  };
  const instance = await WebAssembly.instantiate(program, { env: { ...importObject.env, ...host }, glassmind });
  const exports = /** @type {GameExports} */ (/** @type {unknown} */ (instance.exports));
  /** @param {unknown} error */
  const explain = (error) => panic || causeOf(error);
  return {
    exports,
    explain,
    /**
     * Runs `main`, which an instance can do once.
     * @param {object} wanted An `Errand` of src/browser/mod.rs.
     * @returns {unknown}
     */
    run(wanted) {
      errand = JSON.stringify(wanted);
      try {
        exports.main();
      } catch (error) {
        throw new Error(explain(error), { cause: error });
      }
      const { value, fault } = JSON.parse(answer);
      if (fault !== undefined) throw new Error(fault);
      return value;
    },
  };
}

/** @param {object} errand */
export async function carryOut(errand) {
  return (await instantiate()).run(errand);
}
