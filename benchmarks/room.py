"""Simulated rooms, for the other benchmarks.

Set VOICEHOST_SPEECH to a folder with rooms/ (impulse responses) and noise/ (recordings), both
16 kHz mono. Without it the rooms and the noise are synthetic.
"""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

RATE = 16000
SPEECH = Path(os.environ.get("VOICEHOST_SPEECH", Path(__file__).parents[2] / "shared" / "speech"))
VOICE_LEVEL = -26  # dB below full scale, while speaking
MARGIN = 0.4  # seconds of the room before and after the speech
VOICES = ("slt", "rms", "awb")


@cache
def _piper(path):
    from piper import PiperVoice

    return PiperVoice.load(path)


def say(text, voice):
    """A synthetic player: one of flite's VOICES, or the path of a Piper voice."""
    if voice in VOICES:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["flite", "-voice", voice, "-t", text, "-o", f"{folder}/said.wav"], check=True)
            return soundfile.read(f"{folder}/said.wav", dtype="float32")[0]
    from piper import SynthesisConfig

    # Piper's own variation is random, and the figures should repeat.
    chunks = list(_piper(voice).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    return soxr.resample(np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate, RATE)


@cache
def speak(text, voice="slt"):
    """The same, without the silence at either end."""
    samples = say(text, voice)
    loud = np.flatnonzero(np.abs(samples) > 0.005)
    return samples[loud[0] : loud[-1] + 1]


@cache
def _recorded(folder):
    return [soundfile.read(file, dtype="float32")[0] for file in sorted((SPEECH / folder).glob("*.flac"))]


def conditions():
    """What a figure must say about its room."""
    return "measured rooms, recorded noise" if _recorded("rooms") else "synthetic rooms and noise"


def speech_level(samples):
    """Root mean square of the 20 ms frames that are within 20 dB of the loudest."""
    padded = np.pad(samples, (0, -len(samples) % 320))
    power = np.mean(padded.reshape(-1, 320) ** 2, axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean()))


def levelled(samples, decibels=VOICE_LEVEL):
    return (samples * (10 ** (decibels / 20) / speech_level(samples))).astype("float32")


def synthetic_room(random):
    """A direct sound, and a tail 3 to 10 dB weaker that dies away in 0.3 to 0.7 s."""
    decay = random.uniform(0.3, 0.7)
    time = np.arange(round(decay * RATE)) / RATE
    tail = random.standard_normal(len(time)) * 10 ** (-3 * time / decay) * (time > 0.003)
    response = tail * 10 ** (-random.uniform(3, 10) / 20) / np.linalg.norm(tail)
    response[0] = 1
    return response


def room(random):
    measured = _recorded("rooms")
    return measured[random.integers(len(measured))] if measured else synthetic_room(random)


def reverberant(samples, response):
    size = 4 << len(response).bit_length()
    step, wet = size - len(response), np.zeros(len(samples) + size, "float32")
    colour = np.fft.rfft(response, size)
    for start in range(0, len(samples), step):
        if (part := samples[start : start + step]).any():
            wet[start : start + size] += np.fft.irfft(np.fft.rfft(part, size) * colour, size)
    return wet[: len(samples)]


def synthetic_noise(length, random):
    """Pink noise, at a level of 1."""
    spectrum = np.fft.rfft(random.standard_normal(length))
    pink = np.fft.irfft(spectrum / np.sqrt(np.fft.rfftfreq(length, 1 / RATE) + 100), length)
    return (pink / pink.std()).astype("float32")


def noise(length, random):
    """The room's noise, at a level of 1."""
    recordings = _recorded("noise")
    if not recordings:
        return synthetic_noise(length, random)
    recording = recordings[random.integers(len(recordings))]
    stretch = np.resize(np.roll(recording, -random.integers(len(recording))), length)
    return stretch / stretch.std()


def at_the_table(samples, seed, noise_below=15):
    """Mono speech played into a room, with a margin at each end and noise 15 dB below the voice."""
    random = np.random.default_rng(seed)
    voice = levelled(reverberant(np.pad(samples, round(MARGIN * RATE)), room(random)))
    return voice + noise(len(voice), random) * np.float32(10 ** ((VOICE_LEVEL - noise_below) / 20))


def _clatter(length, random):
    """Crockery and taps, over an extractor fan."""
    sound, time = 0.6 * synthetic_noise(length, random), np.arange(RATE // 3) / RATE
    for at in random.integers(length, size=1 + 3 * length // RATE):
        rings = np.sin(2 * np.pi * np.outer(random.uniform(600, 6000, 5), time)).sum(axis=0)
        knock = (rings + random.standard_normal(len(time))) * np.exp(-random.uniform(20, 90) * time)
        sound[at : at + len(time)] += random.uniform(0.5, 4) * knock[: length - at]
    return sound


def _hum(length, random):
    harmonics = np.arange(1, 25)[:, None]
    phases = (
        2 * np.pi * (random.choice((50, 60)) * harmonics * np.arange(length) / RATE + random.random((24, 1)))
    )
    return (np.sin(phases) / harmonics**0.7).sum(axis=0) + 0.3 * synthetic_noise(length, random)


def _music(length, random):
    """Plucked chords."""
    sound, time = 0.05 * synthetic_noise(length, random), np.arange(RATE) / RATE
    for at in range(0, length, RATE // 3):
        for pitch in 110 * 2 ** (random.integers(36, size=3) / 12):
            note = sum(np.sin(2 * np.pi * pitch * n * time) * np.exp(-2 * n * time) / n for n in range(1, 7))
            sound[at : at + RATE] += note[: length - at]
    return sound


def _babble(length, random):
    talkers = _recorded("chatter")
    chosen = (talkers[it] for it in random.integers(len(talkers), size=6))
    return sum(np.resize(np.roll(levelled(it), random.integers(len(it))), length) for it in chosen)


NOISES = {"hiss": synthetic_noise, "hum": _hum, "clatter": _clatter, "music": _music, "babble": _babble}


def elsewhere(samples, kind, seed):
    """Mono speech in a synthetic room, with one of NOISES 15 dB below it, after a second of that."""
    random = np.random.default_rng(seed)
    voice = levelled(reverberant(np.pad(samples, (RATE, RATE // 4)), synthetic_room(random)))
    sound = NOISES[kind](len(voice), random)
    return (voice + sound / sound.std() * 10 ** ((VOICE_LEVEL - 15) / 20)).astype("float32")
