"""What a listener would make of the host's sound."""

import json
from functools import cache

import numpy as np
import vosk

RATE = 16000


@cache
def _model(path):
    vosk.SetLogLevel(-2)
    return vosk.Model(str(path))


def transcribe(model_path, samples, among=None):
    """Stock Vosk's words for 16 kHz mono; `among` limits it to the words of some phrases."""
    grammar = [json.dumps([*among, "[unk]"])] if among else []
    recogniser = vosk.KaldiRecognizer(_model(model_path), RATE, *grammar)
    pcm = (np.pad(samples, RATE // 2) * 20000 / max(np.abs(samples).max(), 0.01)).astype("int16")
    texts = []
    for start in range(0, len(pcm), 4000):
        if recogniser.AcceptWaveform(pcm[start : start + 4000].tobytes()):
            texts.append(json.loads(recogniser.Result())["text"])
    return " ".join(filter(None, [*texts, json.loads(recogniser.FinalResult())["text"]]))


def sounds(samples, gap=0.15, level=0.004):
    """The start and end, in seconds, of each stretch of sound that is set off by `gap` of silence."""
    loud = np.flatnonzero(np.abs(samples) > level)
    if not len(loud):
        return []
    breaks = np.flatnonzero(np.diff(loud) > gap * RATE)
    starts, ends = np.r_[loud[0], loud[breaks + 1]], np.r_[loud[breaks], loud[-1]]
    return list(zip((starts / RATE).tolist(), (ends / RATE).tolist(), strict=True))
