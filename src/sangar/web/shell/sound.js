// Quiet sounds for dice, fire and the player's turn, made from noise and sine waves, and their switch.

import { find, set } from "./dom.js";
import { readStored, watchStored, writeStored } from "./storage.js";

/** @typedef {(audio: AudioContext, start: number) => void} Effect */

const VOLUME = 0.2;
const SILENCE = 0.0001;
/** Entries that are played faster than this share one sound. */
const GAP_SECONDS = 0.25;
const AFTER_DICE_SECONDS = 0.2;
/** A player who has waited less is still looking at the board, and needs no chime. */
const WAIT_MILLISECONDS = 1500;

export class Sound {
  /** @type {AudioContext | null} */
  #audio = null;
  #on = true;
  #lastPlayed = -Infinity;
  /** @type {number | null} */
  #waitingSince = null;
  #button = find("#sound");
  #checkbox = find("#menu-sound", HTMLInputElement);
  #kinds;

  /** @param {import("./types.js").EventKinds} kinds */
  constructor(kinds) {
    this.#kinds = kinds;
    const read = () => this.#show(readStored("sound", true));
    read();
    watchStored("sound", read);
    for (const control of [this.#button, this.#checkbox])
      control.addEventListener("click", () => this.#toggle());
    // A browser allows sound only from a gesture, and may suspend it again in the background.
    for (const gesture of ["pointerup", "keydown"])
      document.addEventListener(gesture, () => this.#wake());
  }

  /** @param {import("./types.js").Entry} entry */
  playEntry({ events }) {
    const audio = this.#audio;
    if (!audio || audio.currentTime - this.#lastPlayed < GAP_SECONDS) return;
    const has = (/** @type {string[]} */ codes) => events.some(({ code }) => codes.includes(code));
    const thrown = events.flatMap(({ rolls }) => rolls.flatMap(({ faces }) => faces)).length;
    const fire = has(this.#kinds.shellfire) ? shell : has(this.#kinds.gunfire) ? volley : null;
    if (thrown) this.#play(dice(thrown));
    if (fire) this.#play(fire, thrown ? AFTER_DICE_SECONDS : 0);
    if (thrown || fire) this.#lastPlayed = audio.currentTime;
  }

  /**
   * Chimes when a wait for someone else ends in a decision.
   * @param {string} state As `GameState` gives it.
   * @param {boolean} opponentActs
   */
  followState(state, opponentActs) {
    if (opponentActs) this.#waitingSince ??= performance.now();
    if (state === "waiting") return;
    const waited = performance.now() - (this.#waitingSince ?? Infinity);
    this.#waitingSince = null;
    if (waited > WAIT_MILLISECONDS && ["deciding", "throwing"].includes(state)) this.#play(chime);
  }

  #toggle() {
    writeStored("sound", !this.#on);
    this.#show(!this.#on);
    this.#wake()?.then(() => this.#play(chime));
  }

  /** @param {boolean} on */
  #show(on) {
    this.#on = this.#checkbox.checked = on;
    set(this.#button, { "aria-checked": String(on) });
  }

  #wake() {
    return this.#on ? (this.#audio ??= new AudioContext()).resume() : null;
  }

  /** @param {Effect} effect */
  #play(effect, delay = 0) {
    // A suspended context would save its sounds up, and play them all at once.
    if (this.#on && this.#audio?.state === "running")
      effect(this.#audio, this.#audio.currentTime + delay);
  }
}

/**
 * Wooden clicks that slow down, more of them for a handful.
 * @param {number} count
 * @returns {Effect}
 */
function dice(count) {
  return (audio, start) => {
    for (let n = 0; n < Math.min(2 + count, 7); n++) {
      const at = start + 0.03 * n ** 1.3 + 0.01 * Math.random();
      const pitch = 1700 + 1300 * Math.random();
      sound(noise(audio, "bandpass", pitch, at), at, 0.05, 1.1 - 0.1 * n);
    }
  };
}

/** Distant rifles. @type {Effect} */
function volley(audio, start) {
  for (let n = 0; n < 5; n++) {
    const at = start + 0.075 * n + 0.04 * Math.random();
    sound(noise(audio, "lowpass", 900 + 500 * Math.random(), at), at, 0.22, 1.1);
  }
}

/** A dull thud. @type {Effect} */
function shell(audio, start) {
  sound(noise(audio, "lowpass", 380, start), start, 0.9, 1.8);
  const thump = tone(audio, 110, start);
  thump.frequency.exponentialRampToValueAtTime(40, start + 0.4);
  sound(thump, start, 0.6, 0.6);
}

/** Two notes, a fourth apart. @type {Effect} */
function chime(audio, start) {
  sound(tone(audio, 587, start), start, 0.6, 0.45);
  sound(tone(audio, 784, start + 0.13), start + 0.13, 0.9, 0.45);
}

/**
 * A second of a sine wave.
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} start
 */
function tone(audio, frequency, start) {
  const oscillator = new OscillatorNode(audio, { frequency });
  oscillator.start(start);
  oscillator.stop(start + 1);
  return oscillator;
}

/** @type {AudioBuffer | undefined} */
let whiteNoise;

/**
 * Up to a second of filtered noise.
 * @param {AudioContext} audio
 * @param {BiquadFilterType} type
 * @param {number} frequency
 * @param {number} start
 */
function noise(audio, type, frequency, start) {
  if (!whiteNoise) {
    const { sampleRate } = audio;
    whiteNoise = new AudioBuffer({ length: sampleRate, sampleRate });
    whiteNoise.copyToChannel(
      new Float32Array(sampleRate).map(() => 2 * Math.random() - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: whiteNoise });
  source.start(start, 0.1 * Math.random());
  return source.connect(new BiquadFilterNode(audio, { type, frequency }));
}

/**
 * Sends a source to the speakers with a sharp attack and a long decay.
 * @param {AudioNode} source
 * @param {number} start
 * @param {number} seconds
 * @param {number} loudness
 */
function sound(source, start, seconds, loudness) {
  const envelope = new GainNode(source.context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(VOLUME * loudness, start + 0.004)
    .exponentialRampToValueAtTime(SILENCE, start + seconds);
  source.connect(envelope).connect(source.context.destination);
}
