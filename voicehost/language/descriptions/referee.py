"""What matters in an utterance during a Listen Up! description. Who spoke is the dialogue's concern."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf

from voicehost.core.card import Card
from voicehost.core.inputs import Reading, Utterance
from voicehost.core.text import normal
from voicehost.language.descriptions.asides import is_aside
from voicehost.language.descriptions.closing import closes, is_finished
from voicehost.language.descriptions.concrete import Naming, Strictness, namings
from voicehost.language.descriptions.fluency import spoken_things
from voicehost.language.descriptions.patterns import clauses, fits, listed
from voicehost.language.words.matching import bare, is_called, is_thing

__all__ = ["Notice", "Strictness", "notice"]

# Margins are in the recogniser's log likelihood.
_QUESTION = 1.5
_ASIDE = 0.5  # for other talk among the transcripts
_FULL_LIST = 8  # so many alternatives may have been cut short


@dataclass(frozen=True)
class Notice:
    finished: bool = False  # L6
    concrete: tuple[str, ...] = ()  # L4: the things named, as said
    question: bool = False  # L5, if an artist spoke
    check: bool = False  # L5, if the leader spoke: "got that?"
    answer: bool = False  # L11, or a spoiled card
    called_out: bool = False  # nothing but a guess at a thing, right or wrong
    aside: bool = False  # plainly not about the drawing, and so none of the above


def _check(text: str) -> bool:
    parts = clauses(text)
    tagged = text.rstrip().endswith("?") and any(fits("tags", part) for part in parts[-1:])
    return tagged or any(fits("checks", part) for part in (normal(text), *parts))


def _question(text: str) -> bool:
    said = normal(text)
    if "?" in text:
        return bool(said) and not fits("noises", said)
    return not fits("musing", said) and any(fits("questions", part) for part in (said, *clauses(text)))


def _lead(readings: Sequence[Reading], guilty: Callable[[str], object]) -> float:
    """How far the best reading is ahead of every innocent one, as far as the list can show."""
    if not guilty(readings[0].text):
        return -inf
    beyond = readings[-1].gap if len(readings) >= _FULL_LIST else inf
    return next((reading.gap for reading in readings[1:] if not guilty(reading.text)), beyond)


def _is_aside(sentence: str) -> bool:
    return is_aside(sentence, _question(sentence) and not _check(sentence))


def _to_the_point(heard: Utterance) -> Utterance | None:
    """The utterance without its asides, if anything else was said."""
    if not heard.certain:
        # The grammar forces other talk into the words of a description, so an open vocabulary knows better.
        close = (one.text for one in heard.transcripts or heard.readings[:1] if one.gap <= _ASIDE)
        return None if any(map(_is_aside, close)) and not is_finished(heard) else heard
    sentences = re.split(r"(?<=[.?!])\s+", heard.text.strip())
    kept = [it for it in sentences if not _is_aside(it) or closes(it)]
    return heard if kept == sentences else heard.reworded(" ".join(kept)) if kept else None


def notice(heard: Utterance, card: Card | None, strictness: Strictness = Strictness.NORMAL) -> Notice:
    """A typed line is taken at its word. Speech has the benefit of the doubt, the answer like any thing."""
    strictness = Strictness(strictness)
    relevant = _to_the_point(heard)
    return _noticed(relevant, card, strictness) if relevant else Notice(aside=True)


def _noticed(heard: Utterance, card: Card | None, strictness: Strictness) -> Notice:
    readings = heard.readings

    @cache
    def nouns(text: str) -> list[Naming]:
        return namings(text, card, Strictness.NORMAL, exact=heard.certain)

    def named(text: str) -> list[Naming]:
        guess = bare(text) if fits("guessing", normal(text)) else ""
        if listed("legal", guess) and not listed("figures", guess):
            return [Naming(guess, card is not None and is_called(guess, card))]
        return (
            nouns(text)
            if strictness is Strictness.NORMAL
            else namings(text, card, strictness, exact=heard.certain)
        )

    things = spoken_things(readings, named, nouns) if not heard.certain else named(heard.text)
    whole = is_thing(heard.text) or (card is not None and is_called(bare(heard.text), card))
    check = _lead(readings, _check) >= _QUESTION
    return Notice(
        finished=is_finished(heard),
        concrete=tuple(dict.fromkeys(thing.said for thing in things)),
        question=not check and _lead(readings, _question) >= _QUESTION,
        check=check,
        answer=any(thing.answer for thing in things),
        called_out=whole and bool(things),
    )
