// A table display as the table's speaker.

const RATE = 16000;
const AHEAD = 0.15; // seconds held against an uneven network
const MOST_AHEAD = 1.5; // past this, after a stall, sound is dropped to catch up

let audio = null;
let next = 0; // in samples, so that blocks meet exactly

// Inside a tap, or the browser keeps it silent.
export const openSpeaker = () => void (audio ??= new AudioContext({ sampleRate: RATE })).resume();

export function closeSpeaker() {
  audio?.close();
  [audio, next] = [null, 0];
}

export function play(base64) {
  if (!audio || next / RATE > audio.currentTime + MOST_AHEAD) return;
  const samples = new Int16Array(Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)).buffer);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
  buffer.copyToChannel(Float32Array.from(samples, (it) => it / 32768), 0);
  if (next / RATE <= audio.currentTime) next = Math.ceil((audio.currentTime + AHEAD) * RATE);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(next / RATE);
  next += samples.length;
}
