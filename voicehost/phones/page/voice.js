// What the phone says and plays: one polite live region, or its own voice, and lines drawn in sound.

import { h } from "./dom.js";
import { recall, state } from "./state.js";

const USUAL_RATE = 175; // words a minute at a voice's rate of 1
const STARTS_WITHIN = 1500; // milliseconds, or the voice has failed without a word
const KEPT = 5; // announcements left in the region
// As the table's speaker draws.
const [LOWEST, OCTAVES, SPEED, DOT, LIFT, LOUDNESS] = [262, 2, 70, 0.12, 0.2, 0.3];

let audio = null;
let playing = null;
let unlocked = false;
let queued = []; // the lines that the phone's own voice has not finished

export const canSpeak = "speechSynthesis" in window;
const speaks = () => canSpeak && recall("speak");

// Browsers allow sound only after a touch or a key, and an iPhone speaks only if it first did so inside one.
function unlock() {
  if (state.view?.me?.by_ear) {
    // Otherwise an iPhone's silent switch mutes the tones.
    if (navigator.audioSession?.type === "auto") navigator.audioSession.type = "playback";
    (audio ??= new AudioContext()).resume();
  }
  if (speaks() && !unlocked) {
    unlocked = true;
    speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  }
}

for (const event of ["click", "keydown"]) addEventListener(event, unlock);

export const isSpeaking = () => queued.length > 0;

export function announce(text) {
  const region = document.getElementById("live");
  region.append(h("p", null, text));
  while (region.children.length > KEPT) region.firstChild.remove();
}

export function hush() {
  queued = [];
  if (speaks()) speechSynthesis.cancel();
  playing?.disconnect();
}

// Whatever the phone's voice fails to say goes to the live region.
function speak(text, then) {
  const utterance = new SpeechSynthesisUtterance(text);
  let started = false;
  const finish = (said) => {
    if (!queued.includes(utterance)) return;
    queued = queued.filter((it) => it !== utterance);
    if (!said) announce(text);
    then();
  };
  const watch = () => {
    if (started) return;
    if (queued.indexOf(utterance) > 0) setTimeout(watch, STARTS_WITHIN);
    else finish(false);
  };
  utterance.lang = document.documentElement.lang;
  utterance.rate = state.view.me.rate / USUAL_RATE;
  utterance.onstart = () => (started = true);
  utterance.onend = () => finish(true);
  utterance.onerror = () => finish(false);
  queued.push(utterance);
  speechSynthesis.speak(utterance);
  setTimeout(watch, STARTS_WITHIN);
}

export function tell({ text, strokes = [] }) {
  const draw = () => state.view?.me?.by_ear && strokes.length && trace(strokes);
  if (speaks()) return speak(text, draw);
  announce(text);
  draw();
}

function trace(strokes) {
  audio ??= new AudioContext();
  playing?.disconnect();
  const tone = new OscillatorNode(audio, { type: "triangle" });
  const side = new StereoPannerNode(audio);
  playing = new GainNode(audio, { gain: 0 });
  tone.connect(side).connect(playing).connect(audio.destination);
  const pitch = (y) => LOWEST * 2 ** (OCTAVES * (1 - y / 100));
  let time = audio.currentTime + 0.05;
  for (const [first, ...rest] of strokes) {
    let [x, y] = first;
    tone.frequency.setValueAtTime(pitch(y), time);
    side.pan.setValueAtTime(x / 50 - 1, time);
    playing.gain.setTargetAtTime(LOUDNESS, time, 0.005);
    for (const [toX, toY] of rest) {
      time += Math.hypot(toX - x, toY - y) / SPEED;
      tone.frequency.exponentialRampToValueAtTime(pitch(toY), time);
      side.pan.linearRampToValueAtTime(toX / 50 - 1, time);
      [x, y] = [toX, toY];
    }
    time += rest.length ? 0 : DOT;
    playing.gain.setTargetAtTime(0, time, 0.005);
    time += LIFT;
  }
  tone.start();
  tone.stop(time);
}
