"""Which names players and teams may have."""

import unicodedata
from collections.abc import Sequence

from voicehost.core.problem import Problem
from voicehost.core.text import normal

LONGEST_NAME = 40


def check_names(names: Sequence[str], wake_word: str) -> None:
    """With no wake word they are stored names, which must open even if they would not be taken today."""
    taken = set()
    for name in names:
        if not name.strip():
            raise Problem("problems.name_empty")
        if len(name) > LONGEST_NAME:
            raise Problem("problems.name_long", most=LONGEST_NAME)
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Problem("problems.name_control")
        if wake_word:
            _check_callable(name, wake_word)
        if (key := normal(name) or name) in taken:
            raise Problem("problems.name_twice", name=name)
        taken.add(key)


def _check_callable(name: str, wake_word: str) -> None:
    if ":" in name:  # it ends the speaker's name in a typed line
        raise Problem("settings.name_colon", name=name)
    if not normal(name):
        raise Problem("settings.name_unsayable", name=name)
    if f" {wake_word} " in f" {normal(name)} ":
        raise Problem("problems.name_wake", name=name)
