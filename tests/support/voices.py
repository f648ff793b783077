"""Synthetic players, from flite."""

import numpy as np

from benchmarks.room import RATE, VOICES, speak

__all__ = ["RATE", "VOICES", "silence", "speak"]


def silence(seconds):
    return np.zeros(round(seconds * RATE), dtype="float32")
