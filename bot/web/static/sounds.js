/** Quiet sounds, made from noise and sine waves, and the vibration that goes with each. */

import { device } from "./device.js";

/**
 * @typedef {object} Effect
 * @property {number} [rustle] The pitch of a card's noise, in hertz.
 * @property {number[]} [notes] In hertz.
 * @property {number} [times] How many rustles there are.
 * @property {number[]} buzz Milliseconds on and off.
 */

/** @satisfies {Record<string, Effect>} */
const EFFECTS = {
  draw: { rustle: 2600, buzz: [6] },
  move: { rustle: 1100, buzz: [10] },
  home: { rustle: 1500, notes: [784], buzz: [14] },
  deal: { rustle: 2200, times: 9, buzz: [] },
  refuse: { notes: [196, 165], buzz: [18, 50, 18] },
  win: { notes: [523, 659, 784, 1047, 784, 1047, 1319], buzz: [30, 60, 30, 60, 90] },
};
const VOLUME = 0.07;
const BEAT_SECONDS = 0.1;
const RUSTLE_SECONDS = 0.07;

/** @type {AudioContext | undefined} */
let audio;

// Browsers let sound start only inside a gesture, and a touch counts as one when it ends.
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, true);

function wake() {
  if (!device.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof EFFECTS} name */
export function play(name) {
  if (document.hidden) return;
  /** @type {Effect} */
  const { rustle, notes = [], times = 1, buzz } = EFFECTS[name];
  if (device.vibration && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
  if (!device.sound || !audio) return;
  for (let beat = 0; rustle && beat < times; beat++) {
    const source = new AudioBufferSourceNode(audio, { buffer: noise(audio) });
    const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: rustle });
    sound(source, source.connect(filter), beat, RUSTLE_SECONDS, 3 * VOLUME);
  }
  for (const [beat, frequency] of notes.entries()) {
    const source = new OscillatorNode(audio, { frequency });
    sound(source, source, beat, 0.3, VOLUME);
  }
}

/**
 * Start a source on a beat, and let it die away.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} beat
 * @param {number} seconds
 * @param {number} volume
 */
function sound(source, output, beat, seconds, volume) {
  const { context } = source;
  const start = context.currentTime + beat * BEAT_SECONDS;
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.005);
  fade.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
  output.connect(fade).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {AudioContext} context */
function noise({ sampleRate }) {
  const buffer = new AudioBuffer({ length: Math.ceil(sampleRate * RUSTLE_SECONDS), sampleRate });
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  return buffer;
}
