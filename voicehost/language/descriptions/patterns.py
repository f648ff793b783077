"""The word lists and patterns of words/referee.toml."""

import re
from collections.abc import Iterator
from functools import cache

from voicehost.core.grammar import toml
from voicehost.core.text import normal
from voicehost.language.words.lexicon import singular


@cache
def _compiled(kind: str) -> tuple[re.Pattern[str], ...]:
    referee = toml("words/referee")
    filled = (
        re.sub(r"\{([a-z]+)\}", lambda it: referee["parts"][it[1]], each)
        for each in referee["patterns"][kind]
    )
    return tuple(re.compile(rf"(?<!\S)(?:{each})(?!\S)") for each in filled)


def found(kind: str, text: str) -> Iterator[re.Match[str]]:
    """Matches of whole words, in text of normal spelling."""
    return (match for pattern in _compiled(kind) for match in pattern.finditer(text))


def fits(kind: str, text: str) -> bool:
    return any(found(kind, text))


def listed(kind: str, name: str) -> bool:
    return not {name, singular(name)}.isdisjoint(toml("words/referee")[kind])


def clauses(text: str) -> list[str]:
    """The text cut at its punctuation, in normal spelling."""
    return [clause for part in re.split(r"[.,;:!?…—]| - ", text) if (clause := normal(part))]
