"""What the recogniser listens for while a picture is described."""

import random
import re
from collections.abc import Iterable, Iterator
from functools import cache

from voicehost.core.grammar import LANGUAGE, toml
from voicehost.language.words.lexicon import things

SLIP = re.compile(r"\*(.+?)\*")  # a thing that a sample names
_SLOT = re.compile(r"\{(\w+)\}")


def _samples() -> list[str]:
    texts = (
        (LANGUAGE / "shared" / "words" / name).read_text("utf-8") for name in ("describing.txt", "slips.txt")
    )
    return [line for text in texts for line in text.splitlines() if not line.startswith("#")]


def _sampled(names: Iterable[str]) -> list[str]:
    return [f"{{{name}}}" for name in names for _ in range(toml("words/describing")["samples"][name])]


def _templates() -> Iterator[str]:
    describing = toml("words/describing")
    yield from _sampled(describing["samples"])
    yield from [SLIP.sub(r"\1", line) for line in _samples()] * describing["talk"]["weight"]
    nouns, names = describing["things"], (*things(), *toml("words/referee")["pieces"])
    framed = [frame.format(name) for name in names for frame in nouns["frames"]]
    for group in describing["vocabulary"].values():
        framed += (frame.format(word) for word in group["words"].split() for frame in group["frames"])
    article = re.compile(f"^{nouns['article']} (?={nouns['vowel']})")
    yield from (article.sub(f"{nouns['before_vowel']} ", phrase) for phrase in framed)


def _filled(templates: Iterable[str]) -> tuple[str, ...]:
    texts = toml("words/describing")["parts"]
    parts = {name: [choice.strip() for choice in text.split("|")] for name, text in texts.items()}
    # Seeded, and through random() alone, so that every machine and every Python hears alike.
    chance = random.Random(0).random

    def fill(slot: re.Match[str]) -> str:
        choices = parts[slot[1]]
        choice = choices[int(chance() * len(choices))]
        return _SLOT.sub(fill, choice) if "{" in choice else choice

    return tuple(_SLOT.sub(fill, template) for template in templates)


@cache
def description_phrases() -> tuple[str, ...]:
    """Vosk counts pairs of words, so a phrase that repeats is meant to: it is that much likelier."""
    return _filled(_templates())


def natural_talk() -> list[str]:
    """Whole sentences as players say them, with each thing between stars."""
    return [*_samples(), *dict.fromkeys(_filled(_sampled(toml("words/describing")["talk"]["also"])))]


@cache
def likely_things() -> frozenset[str]:
    groups = toml("words/describing")["vocabulary"]
    return frozenset(
        word for name in ("likely_things", "likely_plurals") for word in groups[name]["words"].split()
    )


@cache
def legal_words() -> frozenset[str]:
    """The words of the samples that name no thing."""
    return frozenset(word for line in _samples() for word in SLIP.sub("", line).split())
