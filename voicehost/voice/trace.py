"""Lines drawn in sound: higher on the page is higher in pitch, and left is left."""

from collections.abc import Sequence

import numpy as np

from voicehost.core.picture import Point
from voicehost.core.samples import PLAYING_RATE, Samples, frames

LOWEST, OCTAVES = 262.0, 2.0  # from middle C: small loudspeakers give little below it
SPEED = 70.0  # of the picture's 100 units, in a second
DOT = 0.12  # seconds: the shortest stroke
LIFT = 0.2  # seconds of silence between strokes
LONGEST = 20.0  # seconds; a bigger drawing is drawn faster
PEAK = 0.4


def trace(strokes: Sequence[Sequence[Point]]) -> Samples:
    lines = [np.clip(np.nan_to_num(np.array(stroke, float)), 0, 100) for stroke in strokes if stroke]
    distances = [np.r_[0, np.cumsum(np.hypot(*np.diff(line, axis=0).T))] for line in lines]
    seconds = [max(DOT, distance[-1] / SPEED) for distance in distances]
    scale = LONGEST / max(LONGEST, sum(seconds) + LIFT * len(lines))
    parts = [np.zeros((0, 2), np.float32)]
    for line, distance, duration in zip(lines, distances, seconds, strict=True):
        along = np.linspace(0, distance[-1], frames(duration * scale))
        x, y = (np.interp(along, distance, line[:, axis]) / 100 for axis in (0, 1))
        phase = 2 * np.pi * np.cumsum(LOWEST * 2 ** (OCTAVES * (1 - y))) / PLAYING_RATE
        # Overtones make a sound much easier to place than a pure tone.
        tone = (np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.15 * np.sin(3 * phase)) * PEAK / 1.45
        ramp = np.minimum(1, np.arange(len(tone)) / frames(0.01))
        sides = np.stack([np.cos(x * np.pi / 2), np.sin(x * np.pi / 2)], axis=1)
        parts.append(((tone * ramp * ramp[::-1])[:, None] * sides).astype(np.float32))
        parts.append(np.zeros((frames(LIFT * scale), 2), np.float32))
    return np.concatenate(parts)
