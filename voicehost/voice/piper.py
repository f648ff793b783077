"""Piper, the optional natural voice: finding one, and speaking with it."""

import importlib.util
import json
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.core.samples import Samples, to_pcm
from voicehost.system.download import fetch, workshop
from voicehost.system.home import home

ADDRESS = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
NATURAL_RATE = 175  # words a minute, about, at a length scale of 1
FASTEST_SCALE = 0.8  # asked to go faster than this, a voice slurs and gains little


def find_voice(name: str, progress: Callable[[str], None]) -> Path:
    """The .onnx file that `name` means: a file, a folder that holds one, or a voice to download."""
    if importlib.util.find_spec("piper") is None:
        raise Problem("sound.no_piper", python=sys.executable)
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on an unknown user)
    if not os.path.exists(path) and re.fullmatch(r"[a-z]{2,3}_[A-Z]{2}-\w{1,60}-\w{1,10}", name):  # noqa: PTH110
        path = home() / "voices" / name
        if not path.is_dir():
            _download(name, path, progress)
    models = sorted(path.glob("*.onnx")) if os.path.isdir(path) else [path]  # noqa: PTH112
    if not models or not all(map(os.path.isfile, [f"{models[0]}", f"{models[0]}.json"])):
        raise Problem("sound.no_such_voice", name=name)
    return models[0]


def _download(name: str, folder: Path, progress: Callable[[str], None]) -> None:
    mend = line("sound.voice_mend")
    with workshop(folder.parent) as scratch:
        progress(line("sound.voice_download"))
        fetch([f"{ADDRESS}/voices.json"], None, scratch / "voices.json", mend=mend)
        try:
            voices = json.loads((scratch / "voices.json").read_bytes())
            if name not in voices:
                raise Problem("sound.no_such_voice", name=name)
            files = {place: about["md5_digest"] for place, about in voices[name]["files"].items()}
            wanted = {
                suffix: next(f for f in files if f.endswith(suffix)) for suffix in (".onnx.json", ".onnx")
            }
        except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
            raise Problem("sound.download_corrupt", mend=mend) from error
        for suffix, place in wanted.items():
            target, told = scratch / name / f"{name}{suffix}", progress if suffix == ".onnx" else None
            fetch([f"{ADDRESS}/{place}"], f"md5:{files[place]}", target, mend=mend, progress=told)
        if not folder.is_dir():
            (scratch / name).rename(folder)
    progress(line("sound.download_done"))


def piper_voice(path: Path) -> Callable[[str, int], tuple[int | None, bytes]]:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    # By default its threads spin between sentences and its memory only grows; the recogniser needs both.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes()))
    session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    voice = PiperVoice(session, config)

    def render(text: str, rate: int) -> tuple[int, bytes]:
        scale = NATURAL_RATE / rate
        spoken = min(1.0, max(scale, FASTEST_SCALE))
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=spoken * config.length_scale))
        samples = np.concatenate([np.zeros(0, np.float32), *(chunk.audio_float_array for chunk in chunks)])
        return config.sample_rate, to_pcm(stretch(samples, scale / spoken, config.sample_rate))

    return render


def stretch(samples: Samples, factor: float, rate: int) -> Samples:
    """`factor` times as long at the same pitch, by overlapping pieces where their waves agree (WSOLA)."""
    if abs(factor - 1) < 0.02:
        return samples
    hop, reach = round(0.012 * rate), round(0.006 * rate)
    window = np.hanning(2 * hop + 1)[:-1].astype(np.float32)
    source = np.pad(samples, (reach, 4 * hop + 2 * reach))
    length = round(len(samples) * factor)
    result = np.zeros(length + 2 * hop, np.float32)
    follows = reach
    for place in range(0, length, hop):
        near = round(place / factor)
        likeness = np.correlate(source[near : near + 2 * (reach + hop)], source[follows : follows + 2 * hop])
        start = near + int(likeness.argmax())
        result[place : place + 2 * hop] += window * source[start : start + 2 * hop]
        follows = start + hop
    return result[:length]
