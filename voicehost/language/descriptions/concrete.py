"""The things that a sentence names, which L4 forbids."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import lru_cache

from voicehost.core.card import Card
from voicehost.core.grammar import toml
from voicehost.core.text import normal
from voicehost.language.descriptions.patterns import clauses, fits, found, listed
from voicehost.language.descriptions.rare import is_rare_thing
from voicehost.language.words.lexicon import is_name, is_word, named, singular
from voicehost.language.words.matching import bare, is_called, names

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
    answer: bool = False


@lru_cache(maxsize=4096)
def _unsuffixed(word: str) -> str:
    """A word such as "catlike", as two."""
    stems = (word.removesuffix(suffix) for suffix in toml("words/referee")["suffixes"])
    stem = next((stem for stem in stems if stem != word and is_name(stem)), None)
    return f"{stem} {toml('words/referee')['suffixes'][0]}" if stem and not is_word(word) else word


def _footing(marked: str) -> Footing:
    if fits("likened", marked):
        return Footing.LIKENED
    return Footing.COUNTED if fits("counted", marked) else Footing.LOOSE


def _marked(said: list[str], start: int, end: int) -> str:
    """A name with the words around it: "draw an <egg> on top"."""
    name = f"<{' '.join(said[start:end])}>"
    return " ".join([*said[max(0, start - _CONTEXT) : start], name, *said[end : end + _CONTEXT]])


def _things(clause: str, card: Card | None, strictness: Strictness, exact: bool) -> Iterator[Naming]:
    said = " ".join(map(_unsuffixed, clause.split())).split()
    known = list(named(said, (*toml("words/referee")["pieces"], *(names(card) if card else ()))))
    others = (at for at in range(len(said)) if exact and not any(start <= at < end for start, end in known))
    rare = [
        (at, at + 1)
        for at in others
        if is_rare_thing(said[at], fits("introduced", _marked(said, at, at + 1)))
    ]
    for start, end in sorted(known + rare):
        name, marked = " ".join(said[start:end]), _marked(said, start, end)
        answer = card is not None and is_called(name, card)
        if listed("legal", name) and not (answer or listed("tools", name)):
            continue
        footing = _footing(marked)
        if fits("idioms", marked):
            continue
        alone = bare(clause) == name and not listed("exclamations", name)
        if footing is Footing.LOOSE and listed("two_faced", name) and not alone:
            continue
        if listed("legal", name) and not (listed("tools", name) and footing is Footing.LIKENED):
            # "A diamond" gives that card away. "Your pencil" and "the top" must not, by drawing a ruling.
            own = card is not None and singular(name) == singular(normal(card.answer))
            if answer and ((own and alone) or (fits("indefinite", marked) and (own or end == len(said)))):
                yield Naming(name, answer)
        elif answer or not (strictness is Strictness.RELAXED and listed("everyday", name)):
            yield Naming(name, answer)


def _phrases(kind: str, clause: str) -> list[Naming]:
    return [Naming(phrase["said"]) for phrase in found(kind, clause)]


def namings(text: str, card: Card | None, strictness: Strictness, *, exact: bool = False) -> list[Naming]:
    """What the text names against the rules. The card's answer always is.

    `exact` text was not recognised from speech, so a rare word or a lone letter in it is really there.
    """
    things: list[Naming] = []
    for clause in clauses(text):
        things += _things(clause, card, strictness, exact)
        if strictness is not Strictness.RELAXED:
            things += _phrases("letters", clause) + (_phrases("lone_letters", clause) if exact else [])
    if strictness is Strictness.STRICT and not things:
        things += _phrases("likenesses", normal(text))[:1]
    return things
