// Pulls blocks from the game's mixer, and queues them end to end in Web Audio.

/** As in src/app/audio/output/web.rs. */
const FRAMES = 512;
/** Seconds of sound to keep queued. A slow frame must not drain it, so each gap adds to it. */
const [LEAST_LEAD, MOST_LEAD] = [0.06, 0.4];

/**
 * Browsers allow sound only once the player has pressed something. With no device, the game is silent.
 * @param {import("./input.js").Send} send
 * @returns {() => void} To call after each frame.
 */
export function prepareSound(send) {
  /** @type {AudioContext | undefined} */
  let context;
  /** In frames, so that one block starts exactly where the last one ends. */
  let queuedUntil = 0;
  let lead = LEAST_LEAD;

  const wake = () => {
    if (!context && typeof AudioContext === "function") {
      context = new AudioContext();
      const { sampleRate } = context;
      send((game) => game.glassmind_open_sound(sampleRate));
    }
    if (context?.state !== "running") context?.resume().catch(() => {});
  };
  window.addEventListener("keydown", wake);
  window.addEventListener("mousedown", wake);
  window.addEventListener("pointerup", wake);

  /**
   * @param {GameExports} game
   * @param {AudioContext} output
   */
  const queue = (game, output) => {
    const { sampleRate, currentTime } = output;
    const now = Math.ceil(currentTime * sampleRate);
    if (queuedUntil < now) {
      if (queuedUntil > 0) lead = Math.min(1.5 * lead, MOST_LEAD);
      queuedUntil = now + FRAMES;
    }
    const blocks = Math.ceil((now + lead * sampleRate - queuedUntil) / FRAMES);
    if (blocks <= 0) return;
    // Once frames are brisk again, the lead halves in about a quarter of a minute.
    lead = Math.max(lead * 0.9995 ** blocks, LEAST_LEAD);
    const buffer = output.createBuffer(2, blocks * FRAMES, sampleRate);
    const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
    for (let first = 0; first < buffer.length; first += FRAMES) {
      const start = game.glassmind_next_sound() >>> 0;
      const block = new Float32Array(game.memory.buffer, start, 2 * FRAMES);
      for (let frame = 0; frame < FRAMES; frame++) {
        left[first + frame] = block[2 * frame] ?? 0;
        right[first + frame] = block[2 * frame + 1] ?? 0;
      }
    }
    const source = new AudioBufferSourceNode(output, { buffer });
    source.connect(output.destination);
    source.start(queuedUntil / sampleRate);
    queuedUntil += buffer.length;
  };
  return () => send((game) => context?.state === "running" && queue(game, context));
}
