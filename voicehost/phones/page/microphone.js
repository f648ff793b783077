// The phone as a microphone: always open, or only while a button is held.

import { word } from "./dom.js";
import { sendNow } from "./link.js";
import { closeSpeaker, openSpeaker } from "./speaker.js";
import { isTable, state } from "./state.js";
import { announce, isSpeaking } from "./voice.js";

const BEFORE = 0.3; // seconds kept from before a press, since people start as they press
const AFTER = 250; // milliseconds sent after a release
const TAP = 300; // a press shorter than this is a tap, as a screen reader makes
const AFTER_TAP = 5000;

// `mode` is "open" or "hold". `turn` counts requests, so that the host's answer to an old one is not believed.
export const microphone = { mode: null, held: false, trouble: null, turn: 0 };

let capture = null; // { audio, stream, lock }
let recent = [];
let [pressedAt, releasing, told] = [0, null, null];

const answer = () => (state.online && state.view?.microphone?.turn === microphone.turn ? state.view.microphone : null);

// What the page shows, and what decides whether sound is sent, are the same thing.
export function status() {
  if (!microphone.mode) return null;
  if (!answer()?.on || capture?.audio.state !== "running" || capture.stream?.getTracks()[0].muted) return "waiting";
  return microphone.mode === "open" || microphone.held ? "listening" : "ready";
}

function take({ data: block }) {
  if (isSpeaking()) return void (recent = []); // it may be reading out a card
  recent = [...recent.filter((it) => it.time > block.time - BEFORE), block];
  if (status() !== "listening") return;
  for (const { time, samples } of recent.splice(0)) {
    sendNow({ action: "sound", time, pcm: btoa(String.fromCharCode(...new Uint8Array(samples.buffer))) });
  }
}

export function offerMicrophone() {
  if (capture?.stream) sendNow({ action: "microphone", rate: capture.audio.sampleRate, turn: ++microphone.turn });
}

// A phone that locks its screen stops listening. The browser lets the lock go whenever the page is hidden.
async function stayAwake() {
  const mine = capture;
  if (!mine || document.hidden) return;
  mine.audio.resume();
  mine.lock = await navigator.wakeLock?.request("screen").catch(() => null);
  if (mine !== capture) mine.lock?.release();
}

async function open(mine) {
  // The host compares the phones' levels and takes its own voice out, so the browser must leave the sound alone.
  const wanted = { echoCancellation: isTable, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio: wanted });
  const [track] = stream.getTracks();
  if (mine !== capture) return track.stop();
  mine.stream = stream;
  track.onended = () => turnOff("microphone_lost");
  track.onmute = track.onunmute = mine.audio.onstatechange = update;
  await mine.audio.audioWorklet.addModule("/page/capture.js");
  const node = new AudioWorkletNode(mine.audio, "capture", { channelCount: 1, channelCountMode: "explicit" });
  node.port.onmessage = take;
  mine.audio.createMediaStreamSource(stream).connect(node).connect(mine.audio.destination);
  offerMicrophone();
  stayAwake();
}

export function turnOn(mode) {
  Object.assign(microphone, { mode, held: false, trouble: null });
  if (isTable && state.view.sound.speaker) openSpeaker();
  if (!capture) {
    if (navigator.audioSession) navigator.audioSession.type = "play-and-record";
    const mine = (capture = { audio: new AudioContext() });
    open(mine).catch((error) => mine === capture && turnOff(error.name === "NotAllowedError" ? "microphone_denied" : "microphone_lost"));
  }
  update();
}

export function turnOff(trouble = null) {
  const { audio, stream, lock } = capture ?? {};
  [capture, recent] = [null, []];
  for (const track of stream?.getTracks() ?? []) track.stop();
  audio?.close();
  lock?.release();
  closeSpeaker();
  if (navigator.audioSession) navigator.audioSession.type = "auto";
  sendNow({ action: "microphone", rate: 0, turn: ++microphone.turn });
  Object.assign(microphone, { mode: null, held: false, trouble });
  if (trouble) state.microphonePanel = true;
  update();
}

export function hold() {
  clearTimeout(releasing);
  pressedAt = performance.now();
  microphone.held = true;
  update();
}

export function release() {
  clearTimeout(releasing);
  releasing = setTimeout(() => {
    microphone.held = false;
    update();
  }, performance.now() - pressedAt < TAP ? AFTER_TAP : AFTER);
}

export function followMicrophone() {
  if (microphone.mode && (answer()?.on === false || !state.view || state.view.stopped)) {
    return turnOff(state.view?.stopped || !(isTable || state.view?.me) ? null : "microphone_refused");
  }
  const now = status();
  // While a button is held its own state says so, and a screen reader must not talk over its user.
  const news = microphone.trouble ?? (now === "waiting" ? "microphone_waiting" : `microphone_${microphone.mode ?? "off"}_now`);
  if (news !== (told ?? "microphone_off_now")) announce(word(news));
  told = news;
}

function update() {
  followMicrophone();
  state.render();
}

document.addEventListener("visibilitychange", stayAwake);
