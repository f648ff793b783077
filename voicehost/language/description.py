"""What the recogniser listens for while a picture is described."""

import random
import re
from collections.abc import Iterator
from functools import cache

from voicehost.grammar import table
from voicehost.language.lexicon import things

_SLOT = re.compile(r"\{(\w+)\}")


def _sentences() -> Iterator[str]:
    describing = table("words/describing")
    parts = {name: [each.strip() for each in text.split("|")] for name, text in describing["parts"].items()}
    # Seeded, and through random() alone, so that every machine and Python hears alike.
    chance = random.Random(0).random

    def fill(slot: re.Match[str]) -> str:
        choices = parts[slot[1]]
        return _SLOT.sub(fill, choices[int(chance() * len(choices))])

    for name, count in describing["samples"].items():
        for _ in range(count):
            yield _SLOT.sub(fill, f"{{{name}}}")


@cache
def _phrases() -> tuple[str, ...]:
    describing = table("words/describing")
    articles = describing["things"]
    carried = (f"{articles['before_vowel' if name[0] in 'aeio' else 'article']} {name}" for name in things())
    return (*_sentences(), *describing["vocabulary"]["words"].split(), *carried)


def description_phrases() -> list[str]:
    """Vosk counts pairs of words, so a phrase that repeats is meant to: it is that much likelier."""
    return list(_phrases())
