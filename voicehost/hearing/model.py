"""The Vosk model, loaded with our own search settings."""

import json
import shutil
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from voicehost.core.problem import Problem
from voicehost.core.text import UNKNOWN, words

Grammar = tuple[str, ...] | None  # None is the open vocabulary

RATE = 16000
ALTERNATIVES = 12
_SPARE = 4  # recognisers kept; a turn goes round about this many grammars
_LIFETIME = 300 * RATE  # a recogniser's graph grows with all that it hears
# Kaldi takes the last value that it reads, so these are appended to the model's own files.
_SETTINGS = {
    # A wide beam keeps the runners-up, which tell a sure word from a doubtful one. Few paths and long
    # chunks halve the work, and cost no accuracy with grammars this small.
    "model.conf": "--beam=12\n--lattice-beam=6\n--max-active=400\n--min-active=50\n--frames-per-chunk=51\n",
    # Kaldi's dither is random, and a recording must always give the same game.
    "mfcc.conf": "--dither=0\n",
}
_NEEDED = ("am/final.mdl", "conf/model.conf", "conf/mfcc.conf")


@dataclass(eq=False)
class Recogniser:
    grammar: Grammar = field(repr=False)
    vosk: Any
    samples: int = 0


class Model:
    """May be shared by any number of Hearings on one thread."""

    def __init__(self, folder: Path) -> None:
        import vosk  # slow to import, and typed play does without it

        vosk.SetLogLevel(-3)
        self._vosk = vosk
        self._model = vosk.Model(str(folder))
        self._spare: deque[Recogniser] = deque(maxlen=_SPARE)

    def knows(self, word: str) -> bool:
        return word == UNKNOWN or bool(self._model.vosk_model_find_word(word) >= 0)

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        """The phrases that can never be recognised, because the model lacks one of their words."""
        return frozenset(phrase for phrase in phrases if not all(map(self.knows, words(phrase))))

    def take(self, grammar: Grammar) -> Recogniser:
        """A recogniser for the caller alone: one that was given back if possible, since a new one is slow."""
        for recogniser in reversed(self._spare):
            if recogniser.grammar == grammar:
                self._spare.remove(recogniser)
                return recogniser
        if grammar is None:
            vosk = self._vosk.KaldiRecognizer(self._model, RATE)
        else:
            # An empty grammar kills the process, and half a phrase would be a different phrase.
            lacking = {word for word in set(" ".join(grammar).split()) if not self.knows(word)}
            known = [phrase for phrase in grammar if lacking.isdisjoint(phrase.split())] or [UNKNOWN]
            vosk = self._vosk.KaldiRecognizer(self._model, RATE, json.dumps(known, ensure_ascii=False))
        vosk.SetMaxAlternatives(ALTERNATIVES)
        return Recogniser(grammar, vosk)

    def give_back(self, recogniser: Recogniser) -> None:
        if recogniser.samples < _LIFETIME:
            self._spare.append(recogniser)


def load_model(path: Path) -> Model:
    path = Path(path).absolute()
    if not all((path / name).is_file() for name in _NEEDED):
        raise Problem("hearing.not_a_model", path=path)
    if not (path / "graph" / "HCLr.fst").is_file():
        raise Problem("hearing.no_grammars", path=path)
    with ExitStack() as stack:
        try:
            return Model(_tuned(path, stack))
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
