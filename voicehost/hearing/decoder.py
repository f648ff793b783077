"""Turns one burst of speech into its likeliest readings."""

import json
import math
from collections.abc import Sequence

import numpy as np

from voicehost.core.inputs import Reading
from voicehost.hearing.detector import FRAME, Samples
from voicehost.hearing.filters import TAPS, brightener
from voicehost.hearing.model import ALTERNATIVES, RATE, Grammar, Model

Readings = tuple[Reading, ...]  # best first

_SUREST = 0.99
_LEVEL = 0.15  # of the loudest frame: the model has no gain control of its own
_DITHER = np.random.default_rng(0).standard_normal(RATE).astype(np.float32)


class Decoding:
    """One pass over a burst, which may still be growing."""

    def __init__(self, model: Model, grammar: Grammar) -> None:
        self._model = model
        self._recogniser = model.take(grammar)
        self._done = 0
        self._filter = np.zeros(TAPS)  # chosen when the first sound comes
        self._loudest = 1e-5
        self._settled: Readings = ()

    def catch_up(self, frames: Sequence[Samples]) -> None:
        if len(frames) <= self._done:
            return
        if not self._done:
            self._filter = brightener(np.array(frames))
        before = frames[self._done - 1] if self._done else np.zeros(FRAME, np.float32)
        raw = np.concatenate((before[1 - TAPS :], *frames[self._done :]))
        fresh = np.convolve(raw, self._filter, "valid").reshape(-1, FRAME)
        self._done = len(frames)
        self._loudest = max(self._loudest, float(fresh.std(axis=1).max()))
        samples = fresh.ravel() * (_LEVEL / self._loudest * 32768) + np.resize(_DITHER, fresh.size)
        self._recogniser.samples += len(fresh) * FRAME
        if self._recogniser.vosk.AcceptWaveform(np.clip(samples, -32768, 32767).astype("<i2").tobytes()):
            self._settled = joined(self._settled, _readings(self._recogniser.vosk.Result()))

    def so_far(self) -> str:
        partial = json.loads(self._recogniser.vosk.PartialResult()).get("partial", "")
        return f"{best(self._settled)} {partial}".strip()

    def finish(self) -> Readings:
        readings = joined(self._settled, _readings(self._recogniser.vosk.FinalResult()))
        self._model.give_back(self._recogniser)
        return readings


def best(readings: Readings) -> str:
    return readings[0].text if readings else ""


def confidence(readings: Readings) -> float:
    """The best reading's share of the likelihood. The list is short, so it is never certain."""
    return _SUREST / sum(math.exp(-one.gap) for one in readings)


def ranked(costs: Sequence[tuple[str, float]]) -> Readings:
    """Each text once, at its lowest cost, with gaps from the best."""
    ordered = sorted(costs, key=lambda pair: pair[1])
    gaps: dict[str, float] = {}
    for text, cost in ordered:
        gaps.setdefault(" ".join(text.split()), round(cost - ordered[0][1], 3))
    return tuple(Reading(text, gap) for text, gap in gaps.items())[:ALTERNATIVES]


def joined(first: Readings, second: Readings) -> Readings:
    if not first or not second:
        return first or second
    return ranked([(f"{a.text} {b.text}", a.gap + b.gap) for a in first for b in second])


def _readings(result: str) -> Readings:
    return ranked([(one["text"], -one["confidence"]) for one in json.loads(result).get("alternatives", ())])
