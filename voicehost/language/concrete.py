"""The things that a sentence names, which L4 forbids."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from voicehost.cards.card import Card
from voicehost.grammar import table
from voicehost.language.lexicon import is_name, is_word, named, singular
from voicehost.language.matching import bare, is_called, names
from voicehost.language.patterns import clauses, fits, found, listed
from voicehost.language.text import normal

_CONTEXT = 6  # words on each side of a name that can change its sense


class Strictness(StrEnum):
    RELAXED = "relaxed"  # letters and everyday shapes pass
    NORMAL = "normal"
    STRICT = "strict"  # likenesses do not


class Footing(Enum):
    """How surely the words around a name call for a thing."""

    LIKENED = auto()  # "like a bell", "bell shaped"
    COUNTED = auto()  # "a bell", "two small bells"
    LOOSE = auto()


@dataclass(frozen=True)
class Naming:
    said: str
    footing: Footing
    answer: bool = False


def _unsuffixed(word: str) -> str:
    stems = (word.removesuffix(suffix) for suffix in table("words/referee")["suffixes"])
    return word if is_word(word) else next((stem for stem in stems if is_name(stem)), word)


def _footing(marked: str) -> Footing:
    if fits("likened", marked):
        return Footing.LIKENED
    return Footing.COUNTED if fits("counted", marked) else Footing.LOOSE


def _marked(said: list[str], start: int, end: int) -> str:
    name = f"<{' '.join(said[start:end])}>"
    return " ".join([*said[max(0, start - _CONTEXT) : start], name, *said[end : end + _CONTEXT]])


def _things(clause: str, card: Card | None, strictness: Strictness) -> Iterator[Naming]:
    said = [_unsuffixed(word) for word in clause.split()]
    for start, end in named(said, names(card) if card else ()):
        name, marked = " ".join(said[start:end]), _marked(said, start, end)
        footing = _footing(marked)
        if fits("idioms", marked):
            continue
        if footing is Footing.LOOSE and listed("two_faced", name) and bare(clause) != name:
            continue
        answer = card is not None and is_called(name, card)
        if listed("legal", name):
            # "A diamond" gives that card away. "Your pencil" and "the top" must not, by drawing a ruling.
            own = card is not None and singular(name) == singular(normal(card.answer))
            if answer and fits("indefinite", marked) and (own or end == len(said)):
                yield Naming(name, footing, answer)
        elif answer or not (strictness is Strictness.RELAXED and listed("everyday", name)):
            yield Naming(name, footing, answer)


def namings(text: str, card: Card | None, strictness: Strictness) -> list[Naming]:
    """What the text names against the rules. The card's answer always is."""
    named: list[Naming] = []
    for clause in clauses(text):
        named += _things(clause, card, strictness)
        if strictness is not Strictness.RELAXED:
            for letter in found("letters", clause):
                start, end = letter.span("said")
                named.append(
                    Naming(letter["said"], _footing(f"{clause[:start]}<{letter['said']}>{clause[end:]}"))
                )
    if strictness is Strictness.STRICT and not named:
        named += [Naming(it["said"], Footing.LIKENED) for it in found("likenesses", normal(text))][:1]
    return named
