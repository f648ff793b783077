"""Synthetic players, from flite."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

RATE = 16000
VOICES = ("slt", "rms", "awb")


@cache
def speak(text, voice="slt"):
    """Mono float32 samples at 16 kHz, without the silence at either end."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        samples, rate = soundfile.read(path, dtype="float32")
    assert rate == RATE
    loud = np.flatnonzero(np.abs(samples) > 0.005)
    return samples[loud[0] : loud[-1] + 1]


def silence(seconds):
    return np.zeros(round(seconds * RATE), dtype="float32")
