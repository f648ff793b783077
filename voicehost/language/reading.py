"""What an utterance is taken to mean, given all that the recogniser thought it might be.

A typed line has no alternatives, and is taken at its word.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from voicehost.cards.card import Card
from voicehost.cards.pad import pad
from voicehost.grammar import table
from voicehost.language.intents import Intent, understand
from voicehost.language.lexicon import singular, solid, sounds, synonyms
from voicehost.language.matching import bare, is_thing, match
from voicehost.language.numbers import numbers
from voicehost.language.text import UNKNOWN, normal
from voicehost.messages import Alternative, Heard, Listen, Speech

# Gaps between readings, in the recogniser's log likelihood.
AS_GOOD = 1.0  # the recogniser cannot tell such readings apart, so the player has the benefit
DOUBTFUL = 1.5  # with a different word this close behind, the host asks again
PLAUSIBLE = 3.0  # a reading that makes sense is preferred to a best one that makes none


class Verdict(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    AGAIN = "again"
    PASSED = "passed"
    NOTHING = "nothing"  # noise, or no words at all


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    said: str = ""  # for the host to read back; empty unless correct or wrong


def _readings(heard: Heard, within: float = float("inf")) -> list[Alternative]:
    return [one for one in heard.alternatives or (Alternative(heard.text, 0),) if one.gap <= within]


def read_intent(heard: Heard, listen: Listen) -> Intent | None:
    """The command or reply. None: it was not for the host, or was too close to call between yes and no."""
    best, *others = _readings(heard, PLAUSIBLE)
    intent = understand(best.text, listen)
    if intent is None or intent.name == "unknown":
        addressed = intent is not None
        for other in others:
            found = understand(other.text, listen)
            if found and found.name not in ("unknown", "wake") and (addressed or other.gap <= AS_GOOD):
                return found
    return intent


def interrupts(text: str, listen: Listen) -> bool:
    """Whether these words, said over the host, should silence it: the wake word, or a guess in a race."""
    if f" {listen.wake_word} " in f" {text} ":
        return True
    if listen.speech != Speech.RACE or numbers(text) or pad().named(text):
        return False
    intent = understand(text, listen)
    return "thing" in intent.slots if intent else is_thing(text)


def narrow(heard: Heard, listen: Listen, slot: str) -> Heard:
    """Each reading cut down to one slot of its intent: "red guesses moon" becomes "moon"."""
    cut = [
        Alternative(intent.slots[slot], reading.gap)
        for reading in _readings(heard)
        if (intent := understand(reading.text, listen)) and slot in intent.slots
    ]
    if not cut:
        return heard
    gaps: dict[str, float] = {}
    for reading in cut:
        gaps.setdefault(reading.text, reading.gap - cut[0].gap)
    alternatives = tuple(Alternative(*pair) for pair in gaps.items()) if heard.alternatives else ()
    return replace(heard, text=cut[0].text, alternatives=alternatives)


def _same_thing(one: str, other: str) -> bool:
    one, other = singular(one), singular(other)
    return solid(one) == solid(other) or other in synonyms(one) or bool(sounds(one) & sounds(other))


def read_guess(heard: Heard, card: Card, *, lookalikes: bool = False) -> Ruling:
    """Rule on a guess. Short of accepting it, the choice to ask again never looks at the card."""
    typed = not heard.alternatives
    for reading in _readings(heard, AS_GOOD):
        if (found := match(reading.text, card, lookalikes=lookalikes, slips=typed)).correct:
            return Ruling(Verdict.CORRECT, found.said)
    best = match(heard.text, card, lookalikes=lookalikes, slips=typed)
    if best.passed:
        return Ruling(Verdict.PASSED)
    if not normal(heard.text.replace(UNKNOWN, "")):
        return Ruling(Verdict.AGAIN if UNKNOWN in heard.text else Verdict.NOTHING)
    if not best.said and not best.refused:
        return Ruling(Verdict.NOTHING)
    if typed:
        return Ruling(Verdict.WRONG, best.said)
    said = bare(heard.text)
    rivals = [bare(reading.text) for reading in _readings(heard, DOUBTFUL)]
    if not is_thing(said) or not all(_same_thing(said, rival) for rival in rivals):
        return Ruling(Verdict.AGAIN)
    return Ruling(Verdict.WRONG, best.said)


def read_numbers(heard: Heard) -> list[int]:
    """The icon numbers that make up the utterance; none if it is anything else."""
    return next((run for reading in _readings(heard, AS_GOOD) if (run := numbers(reading.text))), [])


def read_letters(heard: Heard) -> str:
    """The word that was spelt: "m double o n", "mike oscar oscar november" or, typed, just "moon"."""
    words = table("words/hearing")
    text = f" {normal(heard.text.replace(UNKNOWN, ''))} "
    for letter, ways in words["letters"].items():
        for way in ways:
            while f" {way} " in text:
                text = text.replace(f" {way} ", f" {letter} ")
    spelt, times = "", 1
    for word in text.split():
        if word == words["spelling"]["double"]:
            times = 2
        else:
            spelt, times = spelt + (" " if word == words["spelling"]["space"] else word * times), 1
    return spelt.strip()
