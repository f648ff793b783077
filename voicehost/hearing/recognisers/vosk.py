"""Vosk, with our own search settings. It makes a bigram model of a vocabulary."""

import json
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicehost.core.problem import Problem
from voicehost.core.samples import Samples
from voicehost.core.text import UNKNOWN, accented, normal
from voicehost.hearing.frames import FRAME, RATE
from voicehost.hearing.protocols import Recognised, Vocabulary
from voicehost.hearing.readings import ALTERNATIVES, Readings, best, joined, ranked
from voicehost.hearing.recognisers.filters import TAPS, brightener
from voicehost.system.native import in_ascii, require

_UNKNOWN = "[unk]"
_SUREST = 0.99  # a short list of readings is never certain
_LEVEL = 0.15  # of the loudest frame: the model has no gain control of its own
_DITHER = np.random.default_rng(0).standard_normal(RATE).astype(np.float32)
_SPARE = 5  # searches kept; a turn goes round about this many vocabularies
_LIFETIME = 300 * RATE  # a search's graph grows with all that it hears
# Kaldi takes the last value that it reads, so these are appended to the model's own files.
_SETTINGS = {
    # A wide beam keeps the runners-up, which tell a sure word from a doubtful one. Few paths and long
    # chunks halve the work, and cost no accuracy with grammars this small.
    "model.conf": "--beam=12\n--lattice-beam=6\n--max-active=600\n--min-active=50\n--frames-per-chunk=51\n",
    # Kaldi's dither is random, and a recording must always give the same game.
    "mfcc.conf": "--dither=0\n",
}
_NEEDED = ("am/final.mdl", "conf/model.conf", "conf/mfcc.conf")


@dataclass(eq=False)
class _Search:
    """Kaldi's decoder, with the graph of one vocabulary."""

    vocabulary: Vocabulary = field(repr=False)
    kaldi: Any
    samples: int = 0


class Vosk:
    def __init__(self, folder: Path) -> None:
        import vosk  # slow to import, and typed play does without it

        vosk.SetLogLevel(-3)
        self._vosk = vosk
        self._model = vosk.Model(str(folder))
        self._spare: deque[_Search] = deque(maxlen=_SPARE)

    def start(self, vocabulary: Vocabulary, most: int = ALTERNATIVES) -> "_Decoding":
        return _Decoding(self._take(vocabulary), most, self._give_back)

    def prepare(self, vocabulary: Vocabulary) -> None:
        self._give_back(self._take(vocabulary))

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        return frozenset(phrase for phrase in phrases if not all(map(self._spelling, accented(phrase))))

    def _spelling(self, word: str) -> str:
        """The word as the model has it, with its accents or without; empty if it has neither."""
        ways = (_UNKNOWN,) if word == UNKNOWN else (word, normal(word))
        return next((way for way in ways if self._model.vosk_model_find_word(way) >= 0), "")

    def _take(self, vocabulary: Vocabulary) -> _Search:
        """A search for the caller alone: one that was given back if possible, since a new one is slow."""
        for search in reversed(self._spare):
            if search.vocabulary == vocabulary:
                self._spare.remove(search)
                return search
        grammar = () if vocabulary is None else (self._grammar(vocabulary),)
        return _Search(vocabulary, self._vosk.KaldiRecognizer(self._model, RATE, *grammar))

    def _grammar(self, phrases: tuple[str, ...]) -> str:
        spellings = {word: self._spelling(word) for word in set(" ".join(phrases).split())}
        spelt = ([spellings[word] for word in phrase.split()] for phrase in phrases)
        # An empty grammar kills the process, and half a phrase would be a different phrase.
        known = [" ".join(phrase) for phrase in spelt if all(phrase)] or [_UNKNOWN]
        return json.dumps(known, ensure_ascii=False)

    def _give_back(self, search: _Search) -> None:
        if search.samples < _LIFETIME:
            self._spare.append(search)


class _Decoding:
    def __init__(self, search: _Search, most: int, give_back: Callable[[_Search], None]) -> None:
        self._search, self._most, self._give_back = search, most, give_back
        search.kaldi.SetMaxAlternatives(most)
        self._filter: NDArray[np.float64] | None = None  # chosen when the first sound comes
        self._before = np.zeros(TAPS - 1, np.float32)
        self._loudest = 1e-5
        self._settled: Readings = ()

    def feed(self, frames: Sequence[Samples]) -> None:
        if self._filter is None:
            self._filter = brightener(np.array(frames))
        raw = np.concatenate((self._before, *frames))
        self._before = raw[1 - TAPS :]
        fresh = np.convolve(raw, self._filter, "valid").reshape(-1, FRAME)
        self._loudest = max(self._loudest, float(fresh.std(axis=1).max()))
        samples = fresh.ravel() * (_LEVEL / self._loudest * 32768) + np.resize(_DITHER, fresh.size)
        self._search.samples += fresh.size
        if self._search.kaldi.AcceptWaveform(np.clip(samples, -32768, 32767).astype("<i2").tobytes()):
            self._settled = self._with(self._search.kaldi.Result())

    def partial(self) -> str:
        partial = json.loads(self._search.kaldi.PartialResult()).get("partial", "")
        return f"{best(self._settled)} {_ours(partial)}".strip()

    def finish(self) -> Recognised:
        readings = self._with(self._search.kaldi.FinalResult())
        self._give_back(self._search)
        return Recognised(readings, _SUREST)

    def cancel(self) -> None:
        self.finish()  # after a mere reset, old speech comes back

    def _with(self, result: str) -> Readings:
        found = json.loads(result).get("alternatives", ())
        latest = ranked([(_ours(one["text"]), -one["confidence"]) for one in found], self._most)
        return joined(self._settled, latest, self._most)


def _ours(text: str) -> str:
    return normal(text.replace(_UNKNOWN, UNKNOWN))


def load_vosk(path: Path) -> Vosk:
    path = Path(path).absolute()
    if not all((path / name).is_file() for name in _NEEDED):
        raise Problem("hearing.not_a_model", path=path)
    if not (path / "graph" / "HCLr.fst").is_file():
        raise Problem("hearing.no_grammars", path=path)
    require("vosk")
    with ExitStack() as stack:
        try:
            return Vosk(stack.enter_context(in_ascii(_tuned(path, stack))))
        except Exception as error:  # Vosk raises nothing more exact
            raise Problem("hearing.broken_model", path=path) from error


def _tuned(model: Path, stack: ExitStack) -> Path:
    """Vosk reads settings only from the model's folder, so it gets a stand-in for as long as it loads."""
    for place in (None, "/dev/shm"):
        with suppress(OSError):
            stand_in = stack.enter_context(TemporaryDirectory(dir=place, ignore_cleanup_errors=True))
            _mirror(model, Path(stand_in))
            return Path(stand_in)
    return model  # with a full or read-only disk, the stock settings are better than no game


def _mirror(model: Path, stand_in: Path) -> None:
    (stand_in / "conf").mkdir()
    for file in (model / "conf").iterdir():
        if file.is_file():
            ours = _SETTINGS.get(file.name, "").encode()
            (stand_in / "conf" / file.name).write_bytes(file.read_bytes() + b"\n" + ours)
    # Without graph/phones, Vosk does not work out when each word of each reading was said. Nobody asks.
    for file in (file for name in ("am", "graph", "ivector") for file in (model / name).glob("*")):
        if file.is_file():
            link = stand_in / file.relative_to(model)
            link.parent.mkdir(exist_ok=True)
            try:
                link.symlink_to(file)
            except OSError:  # Windows lets only some users make links
                shutil.copyfile(file, link)
