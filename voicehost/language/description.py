"""What the recogniser listens for while a picture is described."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from voicehost.grammar import LANGUAGE, table
from voicehost.language.lexicon import things

_SLOT = re.compile(r"\{(\w+)\}")


def _templates() -> Iterator[str]:
    describing = table("words/describing")
    for name, count in describing["samples"].items():
        yield from [f"{{{name}}}"] * count
    talk = (LANGUAGE / "words" / "describing.txt").read_text("utf-8").splitlines()
    yield from [line for line in talk if not line.startswith("#")] * describing["talk"]["weight"]
    nouns = describing["things"]
    framed = [f"{nouns['article']} {name}" for name in things()]
    for group in describing["vocabulary"].values():
        framed += (frame.format(word) for word in group["words"].split() for frame in group["frames"])
    article = re.compile(f"^{nouns['article']} (?={nouns['vowel']})")
    yield from (article.sub(f"{nouns['before_vowel']} ", phrase) for phrase in framed)


@cache
def _phrases() -> tuple[str, ...]:
    texts = table("words/describing")["parts"]
    parts = {name: [choice.strip() for choice in text.split("|")] for name, text in texts.items()}
    # Seeded, and through random() alone, so that every machine and every Python hears alike.
    chance = random.Random(0).random

    def fill(slot: re.Match[str]) -> str:
        choices = parts[slot[1]]
        choice = choices[int(chance() * len(choices))]
        return _SLOT.sub(fill, choice) if "{" in choice else choice

    return tuple(_SLOT.sub(fill, template) for template in _templates())


@cache
def expected_pairs() -> frozenset[tuple[str, str]]:
    """Every two words that the grammar has side by side."""
    return frozenset(pair for phrase in set(_phrases()) for pair in pairwise(phrase.split()))


@cache
def likely_things() -> frozenset[str]:
    groups = table("words/describing")["vocabulary"]
    return frozenset(
        word for name in ("likely_things", "likely_plurals") for word in groups[name]["words"].split()
    )


def description_phrases() -> list[str]:
    """Vosk counts pairs of words, so a phrase that repeats is meant to: it is that much likelier."""
    return list(_phrases())
