"""What an utterance is taken to mean, given all that the recogniser thought it might be.

Words that are certain, as typed ones are, are taken as they stand.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import exp, inf, log

from voicehost.core.card import Card
from voicehost.core.grammar import toml
from voicehost.core.inputs import Reading, Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.core.pad import pad
from voicehost.core.text import UNKNOWN, normal
from voicehost.language.understanding.intents import Intent, parse
from voicehost.language.understanding.vocabulary import table_talk
from voicehost.language.words.lexicon import is_favourite, is_name, singular, sounds, synonyms, without_spaces
from voicehost.language.words.matching import bare, is_thing, match
from voicehost.language.words.numbers import numbers

# Gaps between readings, in the recogniser's log likelihood.
AS_GOOD = 0.7  # at least half as likely as the best: the player has the benefit of the doubt
ACCEPTED = 0.3  # the answer on the card has it too, and is never handicapped
DOUBTFUL = 1.35
RIVAL = 2.2  # a reading this close behind may well be what was said
PLAUSIBLE = 3.0  # a reading that makes sense is preferred to a best one that makes none
POSSIBLE = 4.5  # nobody answers a question with a lone "now" or "yet"
UNUSUAL = 1.5  # the handicap of a thing that is no favourite, unless it is the answer
CLEAR = 2.1  # with a smaller lead over all other things together, the host asks again
SURE = 0.6  # the confidence needed of a recogniser that gives a single reading
_LONGEST_NAME = 3  # words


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


def _readings(heard: Utterance, within: float = float("inf")) -> list[Reading]:
    return [one for one in heard.readings if one.gap <= within]


def with_dissent(
    found: tuple[Reading, ...], thing: str, by_grammar: Sequence[Reading], rival: str
) -> tuple[Reading, ...]:
    """A transcript's thing is doubtful if the phase's grammar has it in no reading, and has a `rival`."""
    if not rival or any(f" {thing} " in f" {it.text} " for it in by_grammar):
        return found
    others = (it for it in found if it.text != rival or it.gap < RIVAL)
    return tuple(sorted((*others, Reading(rival, RIVAL)), key=lambda it: it.gap))


def _is_talk(text: str) -> bool:
    return not {UNKNOWN, *table_talk()}.isdisjoint(text.split())


def guesses(intent: Intent | None, listen: Expect) -> bool:
    """Whether words after the wake word that are no command are a guess: "referee, exit sign"."""
    if not intent or intent.name != "unknown" or listen.speech not in (Speech.GUESS, Speech.RACE):
        return False
    return is_thing(intent.slots["words"]) or bare(intent.slots["words"]) in listen.things


def read_intent(heard: Utterance, listen: Expect) -> Intent | None:
    """The command or reply. None: it was not for the host, or it may as well have been no as yes."""
    intent = parse(heard.text, listen)
    if intent is None or intent.name == "unknown":
        lone = listen.speech == Speech.NOTHING and heard.text in table_talk() and not is_thing(heard.text)
        within = POSSIBLE if intent or lone else AS_GOOD
        others = (parse(reading.text, listen) for reading in _readings(heard, within)[1:])
        intent = next((it for it in others if it and it.name not in ("unknown", "wake")), intent)
    if intent and intent.name == "yes":
        refusals = toml("words/hearing")["refusals"]
        for reading in _readings(heard, DOUBTFUL):
            rival = parse(reading.text, listen)
            if rival.name == "no" if rival else any(word in refusals for word in reading.text.split()):
                return None
    return intent


def interrupts(text: str, listen: Expect) -> bool:
    """Whether these words, said over the host, should silence it: the wake word, or a guess in a race."""
    if f" {listen.wake_word} " in f" {text} ":
        return True
    if listen.speech != Speech.RACE or numbers(text) or pad().named(text):
        return False
    intent = parse(text, listen)
    return "thing" in intent.slots if intent else is_thing(text)


def narrow(heard: Utterance, listen: Expect, slot: str) -> Utterance:
    """Each reading cut down to one slot of its intent: "red guesses moon" becomes "moon"."""
    cut = [
        Reading(intent.slots[slot], reading.gap)
        for reading in _readings(heard)
        if (intent := parse(reading.text, listen)) and slot in intent.slots
    ]
    if not cut:
        return heard
    gaps: dict[str, float] = {}
    for reading in cut:
        gaps.setdefault(reading.text, reading.gap - cut[0].gap)
    return replace(heard, readings=tuple(Reading(*pair) for pair in gaps.items()))


def _same_thing(one: str, other: str) -> bool:
    one, other = singular(one), singular(other)
    return (
        without_spaces(one) == without_spaces(other)
        or other in synonyms(one)
        or bool(sounds(one) & sounds(other))
    )


def _differs(guess: str, rival: str) -> bool:
    """The same thing after a misheard lead-in is no rival: "my on answers ladder"."""
    return not _same_thing(guess, rival) and (is_thing(rival) or not rival.endswith(f" {guess}"))


def _is_guess(text: str, things: Collection[str]) -> bool:
    """Any other lone word is a piece of the grammar, such as "add", or a player's name."""
    said = bare(text)
    phrase = 1 < len(said.split()) <= _LONGEST_NAME and not _is_talk(said)
    return is_thing(text) or said in things or phrase


def _cost(guess: Reading) -> float:
    return guess.gap + (0 if is_favourite(bare(guess.text)) else UNUSUAL)


def _lead(guess: Reading, *others: Reading) -> float:
    """How much likelier a guess is than all other things, including those that no reading has."""
    rivals = (it for it in others if _differs(bare(guess.text), bare(it.text)))
    return -log(exp(-POSSIBLE) + sum(exp(-_cost(it)) for it in rivals)) - _cost(guess)


def _with_earlier(heard: Utterance, earlier: Utterance) -> Utterance:
    """The evidence of both tries, unless the player has changed their mind."""
    before = {bare(one.text): one.gap for one in reversed(earlier.readings)}
    if all(before.get(bare(one.text), inf) > PLAUSIBLE for one in _readings(heard, RIVAL)):
        return heard
    costs = sorted(
        (one.gap + min(before.get(bare(one.text), inf), POSSIBLE), one.text) for one in heard.readings
    )
    return replace(heard, readings=tuple(Reading(text, cost - costs[0][0]) for cost, text in costs))


def read_guess(
    heard: Utterance,
    card: Card,
    things: Collection[str] = (),
    *,
    lookalikes: bool = False,
    earlier: Sequence[Utterance] = (),
) -> Ruling:
    """Rule on a guess, and on the `earlier` tries at it, if it was asked for again. `things` are the deck's.

    Short of accepting it, the choice to ask again never looks at the card.
    """
    certain = heard.certain
    if earlier and not certain and not earlier[-1].over_host:
        heard = _with_earlier(heard, earlier[-1])
    best = match(heard.text, card, lookalikes=lookalikes, slips=certain)
    # A guess is due, so a thing is preferred to a word of table talk that sounds more like it.
    within = DOUBTFUL if " " in heard.text else inf
    offered = [one for one in heard.readings if _is_guess(one.text, things)]
    likeliest = min((_cost(one) for one in offered if one.gap <= within), default=0)
    for reading in _readings(heard, likeliest + ACCEPTED):
        if (found := match(reading.text, card, lookalikes=lookalikes, slips=certain)).correct:
            return Ruling(Verdict.CORRECT, found.said)
    if best.passed:  # it uses up the answer, and "path" sounds much like it
        close = any(is_thing(one.text) and _cost(one) <= RIVAL for one in offered)
        return Ruling(Verdict.AGAIN if close and not earlier else Verdict.PASSED)
    if not best.said and not best.refused:
        return Ruling(Verdict.AGAIN if UNKNOWN in heard.text and not certain else Verdict.NOTHING)
    sure = _is_guess(heard.text, things) and _lead(*offered) > CLEAR
    sure &= len(heard.readings) > 1 or heard.confidence >= SURE
    return Ruling(Verdict.WRONG, best.said) if certain or sure else Ruling(Verdict.AGAIN)


def sounds_right(heard: Utterance, card: Card) -> bool:
    """Whether a lone word may be the answer. A short one is easily heard as talk: "that", for "bed"."""
    near = replace(heard, readings=tuple(_readings(heard, POSSIBLE)))
    return not heard.certain and " " not in heard.text and read_guess(near, card).verdict is Verdict.CORRECT


def read_numbers(heard: Utterance, due: Collection[int] = ()) -> list[int]:
    """The icon numbers that make up the utterance; none if it is anything else. `due` are the likeliest."""
    for reading in _readings(heard, DOUBTFUL if numbers(heard.text) else POSSIBLE):
        if len(run := numbers(reading.text)) == 1 and run[0] in due:
            return run
    # A guess must not be lost for sounding like a number, but other words may be.
    within = DOUBTFUL if is_thing(heard.text) else PLAUSIBLE
    return next((run for reading in _readings(heard, within) if (run := numbers(reading.text))), [])


def _run_together(text: str) -> tuple[str, str] | None:
    """A number and the thing before or after it. "Two dogs" is one guess, and "seven cow" one call."""
    said = text.split()
    halves = [(" ".join(said[:at]), " ".join(said[at:])) for at in range(1, len(said))]
    ways = (*(it for it in halves if singular(it[1]) == it[1]), *((last, first) for first, last in halves))
    found = (it for it in ways if numbers(it[0]) and is_name(it[1]) and not pad().named(it[1]))
    return None if is_name(text) or numbers(text) else next(found, None)


def number_and_guess(heard: Utterance) -> tuple[Utterance, Utterance] | None:
    """One player's number and another's guess, if they came with no pause between them."""
    if heard.certain or not (best := _run_together(heard.text)):
        return None
    # A reading that will not come apart stays a rival: "toucan", for "two can".
    gaps: dict[str, float] = {}
    for one in heard.readings:
        gaps.setdefault((_run_together(one.text) or (one.text,))[-1], one.gap)
    guess = replace(heard, readings=tuple(Reading(*pair) for pair in gaps.items()), transcripts=())
    return replace(guess, readings=(Reading(best[0]),)), guess


def _spelt(text: str) -> list[str]:
    """The letters, a space among them if one was said. Any other word stays as it is."""
    words = toml("words/hearing")
    text = f" {normal(text.replace(UNKNOWN, ''))} "
    for letter, ways in words["letters"].items():
        for way in ways:
            while f" {way} " in text:
                text = text.replace(f" {way} ", f" {letter} ")
    spelt, times = [], 1
    for word in text.split():
        if word == words["spelling"]["double"]:
            times = 2
        else:
            spelt += [" " if word == words["spelling"]["space"] else word] * times
            times = 1
    return spelt


def read_letters(heard: Utterance) -> str:
    """The word that was spelt: "m double o n", "mike oscar oscar november" or, typed, just "moon"."""
    if heard.certain and len(normal(heard.text).split()) == 1:
        return normal(heard.text)
    readings = [_spelt(reading.text) for reading in _readings(heard, POSSIBLE)]
    # Single letters are easily misheard, so a reading that spells a thing is preferred.
    spellings = ["".join(letters).strip() for letters in readings if all(len(one) == 1 for one in letters)]
    real = (spelt for spelt in spellings if len(spelt) > 2 and is_thing(spelt))
    return next(real, spellings[0] if spellings else "".join(readings[0]).strip())
