"""What matters in an utterance during a Listen Up! description. Who spoke is the dialogue's concern."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from voicehost.cards.card import Card
from voicehost.language.concrete import Footing, Naming, Strictness, namings
from voicehost.language.matching import bare, is_called, is_thing
from voicehost.language.patterns import clauses, fits, found, listed
from voicehost.language.text import normal
from voicehost.messages import Alternative, Heard

__all__ = ["Notice", "Strictness", "notice"]

# How far behind, in the recogniser's log likelihood, the best innocent reading must lie. A word that the
# grammar lacks comes out as some thing in an odd place, so the odder the place, the wider the margin.
_THING_MARGIN = {Footing.LIKENED: 0.0, Footing.COUNTED: 1.0, Footing.LOOSE: 4.0}
_QUESTION_MARGIN = 1.5
_FINISHED_WITHIN = 1.0  # of the best reading: "finish" and "finished" differ by one faint sound


@dataclass(frozen=True)
class Notice:
    finished: bool = False  # L6
    concrete: tuple[str, ...] = ()  # L4: the things named, as said
    question: bool = False  # L5, if an artist spoke
    check: bool = False  # L5, if the leader spoke: "got that?"
    answer: bool = False  # L11, or a spoiled card
    called_out: bool = False  # nothing but a guess at a thing, right or wrong


def _finished(text: str) -> bool:
    if text.rstrip().endswith("?") or not fits("finished", normal(text)):
        return False
    # Only its own clause can take the word back: "go to where you started. Finished."
    clause = next((each for each in reversed(clauses(text)) if fits("finished", each)), "")
    closing = next(found("finished", clause), None)
    return closing is not None and all(it.end() <= closing.start() for it in found("unfinished", clause))


def _check(text: str) -> bool:
    parts = clauses(text)
    tagged = text.rstrip().endswith("?") and any(fits("tags", part) for part in parts[-1:])
    return tagged or any(fits("checks", part) for part in (normal(text), *parts))


def _question(text: str) -> bool:
    said = normal(text)
    if "?" in text:
        return bool(said) and not fits("noises", said)
    # A full stop closes a statement, so "Which is odd." is none, but people do drop the question mark.
    return any(fits("questions", part) for part in (said, *clauses(text)[:1]))


def _lead(readings: Sequence[Alternative], guilty: Callable[[str], object]) -> float:
    """How far the best reading is ahead of every innocent one; below zero if it is innocent itself."""
    if not guilty(readings[0].text):
        return -inf
    return next((reading.gap for reading in readings[1:] if not guilty(reading.text)), inf)


def notice(heard: Heard, card: Card | None, strictness: Strictness = Strictness.NORMAL) -> Notice:
    """A typed line is taken at its word. Speech has the benefit of the doubt, the answer like any thing."""
    strictness = Strictness(strictness)
    readings = (Alternative(heard.text, 0.0), *heard.alternatives[1:])

    def named(text: str) -> list[Naming]:
        guess = bare(text)
        if listed("legal", guess) and fits("guessing", normal(text)):
            return [Naming(guess, Footing.COUNTED, card is not None and is_called(guess, card))]
        return namings(text, card, strictness)

    lead = _lead(readings, named)
    things = [thing for thing in named(heard.text) if lead >= _THING_MARGIN[thing.footing]]
    answer = any(thing.answer for thing in things)
    whole = is_thing(heard.text) or (card is not None and is_called(bare(heard.text), card))
    check = _lead(readings, _check) >= _QUESTION_MARGIN
    return Notice(
        finished=any(_finished(reading.text) for reading in readings if reading.gap <= _FINISHED_WITHIN),
        concrete=tuple(dict.fromkeys(thing.said for thing in things)),
        question=not check and _lead(readings, _question) >= _QUESTION_MARGIN,
        check=check,
        answer=answer,
        called_out=whole and bool(things),
    )
