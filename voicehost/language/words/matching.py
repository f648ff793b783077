"""Whether a guess names the card's thing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from voicehost.core.card import Card
from voicehost.core.grammar import toml
from voicehost.core.pad import pad
from voicehost.core.text import UNKNOWN, normal
from voicehost.language.words.lexicon import is_name, named, singular
from voicehost.language.words.sameness import is_kind, is_slip, names, same, same_action, with_synonyms
from voicehost.language.words.sentences import LONGEST, Offer, answer_in, offer
from voicehost.language.words.wording import (
    bare,
    has_lead_in,
    holds,
    is_thing,
    lead_ins,
    only_passes,
    peeled,
    unadorned,
)

__all__ = [
    "Match",
    "answer_in",
    "bare",
    "has_lead_in",
    "is_called",
    "is_thing",
    "lead_ins",
    "match",
    "mentions",
    "names",
]


@dataclass(frozen=True)
class Match:
    correct: bool
    said: str  # only the thing, for the host to read back
    passed: bool = False
    lookalike: bool = False  # a listed look-alike, whether or not those count
    refused: bool = False  # a negation, or a list of guesses


def _readings(said: str) -> Iterator[str]:
    """What a bare guess may be taken to name."""
    guessing = toml("words/guessing")
    *_, name = stages = unadorned(said)
    yield from stages
    container, _, contents = name.partition(f" {guessing['contents'][0]} ")
    if contents and not is_name(name) and singular(container) in guessing["containers"]:
        yield from (container, contents)


def _names_one_of(said: str, wanted: set[str], slips: bool) -> bool:
    return any(
        any(same(reading, name) or same_action(reading, name) for name in wanted)
        or (slips and is_slip(reading, wanted))
        for reading in _readings(said)
    )


def match(guess: str, card: Card, *, lookalikes: bool = False, slips: bool = True) -> Match:
    """Rule on a guess. Turn `slips` off for recognised speech, which is never mistyped."""
    text = normal(guess)
    if text.count(" ") >= LONGEST:
        return Match(False, "", refused=True)
    own, alike = names(card), with_synonyms(card.lookalikes)
    if only_passes(text) and text not in own:
        return Match(False, "", passed=True)
    *stages, plain = peeled(text)
    # A name may itself read like a list or a negation: "salt and pepper", "no entry sign".
    whole = (
        it
        for it in (plain, *stages)
        if any(same(it, name, by_sound=False) or same_action(it, name) for name in own | alike)
    )
    if (name := next(whole, "")) or (is_name(name := unadorned(plain)[-1]) and not re.search("[,;/]", guess)):
        found = Offer(name)
    else:
        found = offer(guess, own | alike)
    if not (found.thing or found.refused or found.passed) and _names_one_of(plain, own | alike, slips):
        found = Offer(plain)  # no thing as it stands, but it sounds or looks like one: "not" for knot
    said = found.thing
    if not said:
        passed = found.passed or (not plain and holds(text, "passes"))
        refused = not passed and (found.refused or holds(plain, "negations"))
        return Match(False, "" if passed else normal(plain.replace(UNKNOWN, "")), passed, refused=refused)
    if _names_one_of(said, own, slips):
        return Match(True, said)
    if _names_one_of(said, alike, slips):
        return Match(lookalikes, said, lookalike=True)
    kind = any(is_kind(reading, name) for reading in _readings(said) for name in own)
    # Look-alikes count in Draw the Line, where "taxi" names the icon being mimed and is no guess at a car.
    return Match(kind and not (lookalikes and pad().named(said)), said)


def is_called(name: str, card: Card) -> bool:
    """Whether a thing's name, found in a sentence, is one of the card's."""
    return any(same(name, wanted) for wanted in names(card))


def mentions(text: str, card: Card) -> bool:
    """Whether a sentence names the card's thing, other than as part of another thing's name."""
    said = normal(text).split()
    return any(is_called(" ".join(said[start:end]), card) for start, end in named(said, names(card)))
