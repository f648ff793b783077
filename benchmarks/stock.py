"""The baseline: Vosk's open vocabulary with its own endpointing, and rapidfuzz at 80."""

import json
import os
from functools import cache
from pathlib import Path

import numpy as np
import vosk
from rapidfuzz import fuzz

MODEL = Path(os.environ.get("VOICEHOST_MODEL", Path(__file__).parents[1] / ".cache" / "model"))
RATE = 16000
BLOCK = RATE // 10


@cache
def _recogniser():
    vosk.SetLogLevel(-2)
    return vosk.KaldiRecognizer(vosk.Model(str(MODEL)), RATE)


def transcribe(samples):
    """The text of each utterance in a mono recording."""
    pcm, results = np.clip(samples * 32768, -32768, 32767).astype("<i2"), []
    for start in range(0, len(pcm), BLOCK):
        if _recogniser().AcceptWaveform(pcm[start : start + BLOCK].tobytes()):
            results.append(_recogniser().Result())
    texts = (json.loads(result)["text"] for result in (*results, _recogniser().FinalResult()))
    return [text for text in texts if text]


def verdict(texts, answer):
    if not texts:
        return "again"
    right = any(fuzz.ratio(said, answer) >= 80 for text in texts for said in (text, *text.split()))
    return "correct" if right else "wrong"
