// Loads the WebAssembly module and runs it. src/browser is the other half.

import { claim, release } from "./claims.js";
import { causeOf } from "./elements.js";
import { shipped } from "./shipped.js";
import * as storage from "./storage.js";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {Record<string, (subject: string, body: Bytes) => string | Bytes | null | void>} Answers
 */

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

/**
 * What an instance sees as its files: those that it has proposed, over the stored ones, over the shipped ones.
 * @param {Map<string, Bytes>} proposed
 * @returns {Answers}
 */
function fileSystem(proposed) {
  return {
    read: (key) => proposed.get(key) ?? storage.read(key) ?? shipped.get(key),
    stamp: (key) => storage.stamp(key) ?? (proposed.has(key) || shipped.has(key) ? "" : null),
    keys(prefix) {
      const keys = new Set([...proposed.keys(), ...storage.paths(), ...shipped.keys()]);
      return [...keys].filter((key) => key.startsWith(prefix)).join("\n");
    },
    propose: (key, bytes) => void proposed.set(key, bytes),
    write: storage.write,
    remove: storage.remove,
    claim,
    release,
    is_exported: () => (shipped.size > 0 ? "" : null),
    unique_name: () => `${String(Date.now()).padStart(20, "0")}-${crypto.getRandomValues(new Uint32Array(1))}`,
  };
}

/**
 * A new instance of the program.
 * @param {Answers} more Answers to what only the game asks.
 * @param {WebAssembly.ModuleImports} host What replaces functions of gl.js.
 */
export async function instantiate(more = {}, host = {}) {
  if (!program) throw new Error("the game has not loaded");
  let [errand, answer, panic, reply] = ["", "{}", "", new Uint8Array()];
  /** @type {Map<string, Bytes>} */
  const proposed = new Map();
  /** @type {Answers} */
  const answers = {
    ...fileSystem(proposed),
    ...more,
    errand: () => errand,
    answer(text) {
      answer = text;
    },
    panic(text) {
      panic = text;
    },
  };
  const glassmind = {
    /** @param {number} parts */
    glassmind_ask(parts) {
      const { buffer } = exports.memory;
      const words = new Uint32Array(buffer, parts >>> 0, 6);
      /** @param {number} at */
      const part = (at) => new Uint8Array(buffer, words[at], words[at + 1]);
      const found = answers[decoder.decode(part(0))]?.(decoder.decode(part(2)), part(4).slice());
      if (found === null || found === undefined) return -1;
      reply = typeof found === "string" ? encoder.encode(found) : found;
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
    proposed,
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

/**
 * Gives its answer, and the files that it has made.
 * @param {object} errand
 * @param {Bytes[]} given The files that it names.
 */
export async function carryOut(errand, given = []) {
  const { run, proposed } = await instantiate({ given: (index) => given[Number(index)] });
  return { value: run(errand), proposed };
}
