"""What matters in an utterance during a Listen Up! description. Who spoke is the dialogue's concern."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from statistics import fmean

from voicehost.cards.card import Card
from voicehost.language.concrete import Footing, Naming, Strictness, namings
from voicehost.language.description import expected_pairs, likely_things
from voicehost.language.matching import bare, is_called, is_thing
from voicehost.language.patterns import clauses, fits, found, listed
from voicehost.language.text import normal
from voicehost.messages import Alternative, Heard

__all__ = ["Notice", "Strictness", "in_doubt", "notice"]

# Margins are in the recogniser's log likelihood. A legal word that it misses comes out as some thing,
# mostly an unusual one in an odd place, so the odder all that is, the further it must lead.
_FOOTING = {Footing.LIKENED: 0.0, Footing.COUNTED: 2.0, Footing.LOOSE: 3.5}
_UNUSUAL = 1.6  # not among the things that leaders often let slip
_ODDLY_FOLLOWED = 1.4
_GARBLED = 0.6  # for each pair of words nearby that the grammar does not expect
_THING = -1.8  # added to those: lower it to catch more things, and to call more false fouls
_DOUBT = 2.5  # with evidence this near to nothing, the speech is heard again
_RETAKEN = -0.75  # then the mean is enough from here on: chance seldom gives a thing three times
_SUREST = 6.0  # no one hearing may outweigh the others
_QUESTION = 1.5
_FINISHED = 2.0  # for "finish" or "finishing" heard in its place
_FULL_LIST = 8  # so many alternatives may have been cut short

Named = Callable[[str], list[Naming]]


@dataclass(frozen=True)
class Notice:
    finished: bool = False  # L6
    concrete: tuple[str, ...] = ()  # L4: the things named, as said
    question: bool = False  # L5, if an artist spoke
    check: bool = False  # L5, if the leader spoke: "got that?"
    answer: bool = False  # L11, or a spoiled card
    called_out: bool = False  # nothing but a guess at a thing, right or wrong


def _closes(text: str) -> bool:
    if text.rstrip().endswith("?") or not fits("finished", normal(text)):
        return False
    # Only its own clause can take the word back: "stop where you are. Finished."
    clause = next((each for each in reversed(clauses(text)) if fits("finished", each)), "")
    closing = next(found("finished", clause), None)
    return closing is not None and all(it.end() <= closing.start() for it in found("unfinished", clause))


def _finished(heard: Heard) -> bool:
    if not heard.alternatives:
        return _closes(heard.text)
    if any(fits("denied", reading.text) for reading in heard.alternatives if reading.gap <= _QUESTION):
        return False
    if _closes(heard.text) or fits("clipped", heard.text):
        return True
    near = (reading.text for reading in heard.alternatives if reading.gap <= _FINISHED)
    return fits("finishing", heard.text) and any(map(_closes, near))


def _check(text: str) -> bool:
    parts = clauses(text)
    tagged = text.rstrip().endswith("?") and any(fits("tags", part) for part in parts[-1:])
    return tagged or any(fits("checks", part) for part in (normal(text), *parts))


def _question(text: str) -> bool:
    said = normal(text)
    if "?" in text:
        return bool(said) and not fits("noises", said)
    return any(fits("questions", part) for part in (said, *clauses(text)))


def _lead(readings: Sequence[Alternative], guilty: Callable[[str], object]) -> float:
    """How far the best reading is ahead of every innocent one, as far as the list can show."""
    if not guilty(readings[0].text):
        return -inf
    beyond = readings[-1].gap if len(readings) >= _FULL_LIST else inf
    return next((reading.gap for reading in readings[1:] if not guilty(reading.text)), beyond)


def _margin(thing: Naming) -> float:
    before, after = thing.marked.partition("<")[0], thing.marked.partition(">")[2]
    pairs = (*pairwise(before.split()), *pairwise(after.split()))
    return (
        _THING
        + _FOOTING[thing.footing]
        + _UNUSUAL * (len(thing.said) > 1 and thing.said not in likely_things())
        + _ODDLY_FOLLOWED * (not fits("followed", thing.marked))
        + _GARBLED * sum(pair not in expected_pairs() for pair in pairs)
    )


def _evidence(readings: Sequence[Alternative], named: Named) -> list[tuple[float, Naming]]:
    """The things in the best reading that has any, each with how far it is past its margin."""
    for reading in readings:
        if things := named(reading.text):
            lead = min(_lead(readings, named), _SUREST) if reading is readings[0] else -reading.gap
            return [(lead - _margin(thing), thing) for thing in things]
    return []


def _strongest(evidence: list[tuple[float, Naming]]) -> float:
    return max((weight for weight, _ in evidence), default=-_SUREST)


def _spoken_things(heard: Heard, named: Named) -> list[Naming]:
    if not heard.retakes:
        evidence = _evidence(heard.alternatives, named) if named(heard.text) else []
        return [thing for weight, thing in evidence if weight >= 0]
    hearings = [_evidence(readings, named) for readings in (heard.alternatives, *heard.retakes)]
    clearest = max(hearings, key=_strongest)
    spare = fmean(map(_strongest, hearings)) - _RETAKEN
    return [thing for weight, thing in clearest if weight >= _strongest(clearest) - spare]


def in_doubt(heard: Heard) -> bool:
    """Whether a thing may or may not have been named. "Finished" is not kept waiting for that."""
    evidence = _evidence(heard.alternatives, lambda text: namings(text, None, Strictness.NORMAL))
    return abs(_strongest(evidence)) < _DOUBT and not _finished(heard)


def notice(heard: Heard, card: Card | None, strictness: Strictness = Strictness.NORMAL) -> Notice:
    """A typed line is taken at its word. Speech has the benefit of the doubt, the answer like any thing."""
    strictness = Strictness(strictness)
    readings = heard.alternatives or (Alternative(heard.text, 0.0),)

    def named(text: str) -> list[Naming]:
        guess = bare(text)
        if listed("legal", guess) and not listed("figures", guess) and fits("guessing", normal(text)):
            return [Naming(guess, f"<{guess}>", card is not None and is_called(guess, card))]
        return namings(text, card, strictness)

    things = _spoken_things(heard, named) if heard.alternatives else named(heard.text)
    whole = is_thing(heard.text) or (card is not None and is_called(bare(heard.text), card))
    check = _lead(readings, _check) >= _QUESTION
    return Notice(
        finished=_finished(heard),
        concrete=tuple(dict.fromkeys(thing.said for thing in things)),
        question=not check and _lead(readings, _question) >= _QUESTION,
        check=check,
        answer=any(thing.answer for thing in things),
        called_out=whole and bool(things),
    )
