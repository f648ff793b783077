// Runs on the browser's sound thread: cuts the microphone into blocks, each with the time of its first sample.

const BLOCK = 0.03; // seconds
const QUANTUM = 128; // samples to a call

registerProcessor("capture", class extends AudioWorkletProcessor {
  samples = new Int16Array(Math.ceil((BLOCK * sampleRate) / QUANTUM) * QUANTUM);
  filled = 0;

  process([[channel]]) {
    if (!channel) return true;
    if (this.filled === 0) this.time = currentTime;
    for (const sample of channel) this.samples[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
    if (this.filled >= this.samples.length) {
      this.port.postMessage({ time: this.time, samples: this.samples });
      this.filled = 0;
    }
    return true;
  }
});
