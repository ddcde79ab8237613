// Small images, sounds and fonts, made to be told apart on the screen and in the mixer's output.

import { readFileSync } from "node:fs";
import path from "node:path";
import { crc32, deflateSync } from "node:zlib";

/** 440 Hz on the left. */
export const OGG = readFileSync(path.join(import.meta.dirname, "../../src/sounds/two_tones.ogg"));

/** @param {number[]} numbers Of 16 bits each, high byte first. */
const shorts = (...numbers) => Buffer.from(Int16Array.from(numbers).buffer).swap16();
/** @param {number[]} numbers Of 32 bits each, high byte first. */
const longs = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();

/**
 * Square frames side by side, each of one colour.
 * @param {number[][]} colors
 */
export function png(colors, side = 8) {
  /** @type {(name: string, data: Buffer) => Buffer} */
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([longs(data.length), body, longs(crc32(body))]);
  };
  const row = Buffer.from([0, ...colors.flatMap((color) => Array(side).fill(color).flat())]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([longs(side * colors.length, side), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.concat(Array(side).fill(row)))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/**
 * Aseprite's data for a `png` of two frames, in which `idle` is the second.
 * @param {string} image
 */
export function sheet(image) {
  const frames = [0, 8].map((x) => ({ frame: { x, y: 0, w: 8, h: 8 }, duration: 100 }));
  return JSON.stringify({ frames, meta: { image, frameTags: [{ name: "idle", from: 1, to: 1 }] } });
}

/**
 * A tone, in 96 kB a second.
 * @param {number} hertz
 * @param {number} seconds
 */
export function wav(hertz, seconds) {
  const rate = 48_000;
  const tone = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    16e3 * Math.sin((2 * Math.PI * hertz * at) / rate);
  const data = Buffer.from(Int16Array.from({ length: rate * seconds }, tone).buffer);
  /** @param {number[]} numbers */
  const words = (...numbers) => longs(...numbers).swap32();
  const format = words(16, 0x1_0001, rate, 2 * rate, 0x10_0002);
  const parts = ["RIFF", words(36 + data.length), "WAVEfmt ", format, "data", words(data.length), data];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** A TrueType font in which each letter is a solid block. */
export function blockFont() {
  const block = Buffer.concat([
    shorts(1, 0, 0, 700, 700, 3, 0),
    Buffer.from([1, 1, 1, 1]),
    shorts(0, 0, 700, 0, 0, 700, 0, -700),
  ]);
  const tables = {
    cmap: Buffer.concat([shorts(0, 1, 0, 6), longs(12), shorts(13, 0), longs(28, 0, 1, 0x21, 0x7e, 1)]),
    glyf: block,
    head: Buffer.concat([longs(0x1_0000, 0, 0, 0x5f0f3cf5), shorts(0, 1000, ...Array(17).fill(0))]),
    hhea: shorts(1, 0, 800, -200, ...Array(13).fill(0), 2),
    hmtx: shorts(800, 0, 800, 0),
    loca: shorts(0, 0, block.length / 2),
    maxp: shorts(0, 0x5000, 2),
  };
  const count = Object.keys(tables).length;
  let start = 12 + 16 * count;
  const directory = Object.entries(tables).map(([name, { length }]) => {
    start += length;
    return Buffer.concat([Buffer.from(name), longs(0, start - length, length)]);
  });
  return Buffer.concat([shorts(1, 0, count, 0, 0, 0), ...directory, ...Object.values(tables)]);
}

export const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
export const TEXT_COLOR = [228, 232, 244];
export const [GONG_HERTZ, MUSIC_HERTZ] = [1500, 440];

/** A project with some of everything, by path. Its player is green. */
export const GAME = {
  "project.json": JSON.stringify({ kind: "project", title: "illicit lilt", id: "lilt", font: "blocks", icon: "hero" }),
  "levels/yard.json": JSON.stringify({
    kind: "level",
    size: [16, 10],
    theme: "plain",
    music: "theme",
    player: { at: [6, 5], image: { file: "hero", width: 2 } },
    agents: [{ id: "ringer", at: [8, 5], tree: "ring" }],
  }),
  "graphs/trees/ring.json": JSON.stringify({
    kind: "tree",
    root: {
      type: "sequence",
      children: [
        { type: "play", sound: "gong" },
        { type: "wait", seconds: 1 },
      ],
    },
  }),
  "assets/images/hero.png": png([RED, GREEN]),
  "assets/images/hero.json": sheet("hero.png"),
  "assets/images/cave/moss.png": png([BLUE]),
  "assets/sounds/gong.wav": wav(GONG_HERTZ, 0.5),
  "assets/sounds/theme.ogg": OGG,
  "assets/fonts/blocks.ttf": blockFont(),
};
