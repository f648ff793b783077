"""The recognisers to measure: both, or with EARS=vosk or EARS=moonshine, that one alone."""

import os
from dataclasses import replace
from functools import cache

from benchmarks import stock
from voicehost.hearing.model import find_models, load_model


@cache
def model():
    files = find_models(stock.MODEL, print, small=os.environ.get("EARS") == "vosk")
    return load_model(replace(files, vosk=None) if os.environ.get("EARS") == "moonshine" else files)
