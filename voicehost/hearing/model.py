"""Which recognisers hear: Vosk with Moonshine's second opinion, or whichever of them can be had."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.hearing.detectors.level import LevelDetector
from voicehost.hearing.protocols import Model
from voicehost.hearing.recognisers import moonshine
from voicehost.hearing.recognisers.vosk import load_vosk
from voicehost.hearing.recognisers.vosk_download import find_model
from voicehost.system.models import fetch

__all__ = ["Model", "ModelFiles", "find_models", "load_model"]

_OUT_OF_REACH = ("sound.download_failed", "sound.download_corrupt")


@dataclass(frozen=True)
class ModelFiles:
    """At least one of the two."""

    vosk: Path | None
    moonshine: tuple[Path, ...] = ()

    @property
    def folder(self) -> Path:
        return self.vosk or self.moonshine[0].parent


def find_models(chosen: Path | None, announce: Callable[[str], None], *, small: bool = False) -> ModelFiles:
    """Fetches what is missing, and says what could not be had. A `small` machine loads only one."""
    try:
        vosk = find_model(chosen, announce)
    except Problem as problem:
        if problem.key not in _OUT_OF_REACH:
            raise
        try:
            files = ModelFiles(None, _fetch_moonshine(announce))
        except Problem:
            raise problem from None
        announce(line("hearing.second_alone"))
        return files
    try:
        return ModelFiles(vosk, () if small else _fetch_moonshine(announce))
    except Problem as problem:
        announce(line("hearing.first_alone", cause=problem))
        return ModelFiles(vosk)


def _fetch_moonshine(announce: Callable[[str], None]) -> tuple[Path, ...]:
    return tuple(fetch(moonshine.REPO, moonshine.FILES, line("hearing.second_model"), announce))


def load_model(files: ModelFiles | Path) -> Model:
    """A path is a Vosk model's folder, to be used alone."""
    files = files if isinstance(files, ModelFiles) else ModelFiles(files)
    # Moonshine is first, so that Vosk can reuse the memory that its loading frees.
    second = moonshine.load_moonshine(files.moonshine) if files.moonshine else None
    if files.vosk:
        return Model(load_vosk(files.vosk), LevelDetector, second)
    assert second
    return Model(second, LevelDetector)
