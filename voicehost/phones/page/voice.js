// What the phone says and plays: one polite live region, or its own voice, and lines drawn in sound.

import { h } from "./dom.js";
import { recall, state } from "./state.js";

const USUAL_RATE = 175; // words a minute at a voice's rate of 1
const KEPT = 5; // announcements left in the region
// As the table's speaker draws.
const [LOWEST, OCTAVES, SPEED, DOT, LIFT, LOUDNESS] = [262, 2, 70, 0.12, 0.2, 0.3];

let audio = null;
let playing = null;

// Browsers allow sound only after a touch or a key.
for (const event of ["click", "keydown"]) {
  addEventListener(event, () => {
    if (state.view?.me?.by_ear) (audio ??= new AudioContext()).resume();
  });
}

export const canSpeak = "speechSynthesis" in window;

export function announce(text) {
  const region = document.getElementById("live");
  region.append(h("p", null, text));
  while (region.children.length > KEPT) region.firstChild.remove();
}

export function hush() {
  if (canSpeak && recall("speak")) speechSynthesis.cancel();
  playing?.disconnect();
}

export function tell({ text, strokes = [] }) {
  const me = state.view.me;
  const draw = () => me.by_ear && strokes.length && trace(strokes);
  if (canSpeak && recall("speak")) {
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = document.documentElement.lang;
    utterance.rate = me.rate / USUAL_RATE;
    utterance.onend = draw;
    speechSynthesis.speak(utterance);
  } else {
    announce(text);
    draw();
  }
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
