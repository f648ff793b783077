"""What a line in people's own words means at this moment. words/meanings.toml says what each meaning does."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from voicehost.core.inputs import Reading
from voicehost.core.meanings import Expect, Speech, Talk
from voicehost.core.text import normal
from voicehost.language.understanding.classifier import Classify
from voicehost.language.understanding.examples import word_counts
from voicehost.language.understanding.intents import sentences_of
from voicehost.language.understanding.slots import People, people
from voicehost.language.words.lexicon import Sense, is_a, singular
from voicehost.language.words.numbers import amount, duration
from voicehost.language.words.sentences import answer_in
from voicehost.language.words.wording import is_thing

# Handicaps, in log odds.
NOT_NOW = 2.5  # a move that is not legal now
NOT_CALLED = 1.5  # a request that wants the wake word, without it
CALLED = 1.5  # chatter, although the host was called
LACKING = 2.5  # a meaning whose name, number or thing is not in the line
TELLING = 2.3  # in favour of a meaning whose mark is in the line, as it is in only one in ten of the others
DUE = 1.0  # in favour of a reply, where it is awaited
STRANGE = 2  # words that are in no example
LONGEST = 40  # words
TRUST = 0.6  # of the gap between readings, since a recogniser knows nothing of sense
SENSELESS = 0.1  # the weight of a reading that means no move


@dataclass(frozen=True)
class Paraphrase:
    meaning: str
    intent: str  # empty for talk, which is no move
    slots: Mapping[str, str] = field(default_factory=dict)
    legal: bool = False  # now, and with or without the wake word as the line was
    chance: float = 0.0
    text: str = ""


def entry(meaning: str, expect: Expect) -> dict[str, Any]:
    return dict(expect.language.toml("words/meanings")["meanings"].get(meaning, {}))


@lru_cache(maxsize=16)
def _live(expect: Expect) -> dict[str, bool]:
    """Each live intent, and whether it works without the wake word."""
    live: dict[str, bool] = {}
    for context in expect.contexts:
        for manner, intents in sentences_of(expect.language)[context].items():
            live |= {it: live.get(it, False) or manner in ("bare", "loose") for it in intents}
    return live


def _is_abstract(word: str) -> bool:
    return is_a(Sense.NOUN, singular(word)) and not (is_thing(word) or is_a(Sense.TANGIBLE, singular(word)))


def _found(text: str, who: People, expect: Expect) -> set[str]:
    """What the line holds that speaks for or against a meaning."""
    counts = word_counts(expect.language)
    thing = answer_in(who.rest, expect.things) if expect.speech in (Speech.GUESS, Speech.RACE) else None
    held = {
        "name": who.players or who.mistyped,
        "team": who.teams,
        "newcomer": who.newcomers,
        "number": amount(text) or duration(text),
        "thing": thing,
        "drawable": thing and (thing in expect.things or not _is_abstract(thing.split()[-1])),
        "lone-thing": any(is_thing(it) for it in re.split("[,.!?]", who.rest) if len(it.split()) <= 2),
        "strange": not thing and sum(not counts[word] for word in who.masked.split()) >= STRANGE,
    }
    patterns, marked = expect.language.toml("words/meanings")["holds"], normal(text) + " ?" * ("?" in text)
    held |= {kind: re.search(rf"(?<!\S)(?:{it})(?!\S)", marked) for kind, it in patterns.items()}
    held["offered"] = thing and held["offering"]
    return {kind for kind, it in held.items() if it}


def _weighed(
    meaning: str, expect: Expect, found: set[str], *, addressed: bool, about: str
) -> tuple[Paraphrase, float] | None:
    """What a meaning would come to now, and its handicap. None if it makes no sense now."""
    rule, live = entry(meaning, expect), _live(expect)
    handicap = LACKING * bool("needs" in rule and found.isdisjoint(rule["needs"])) - rule.get("often", 0)
    shunned = not found.isdisjoint(rule.get("shuns", ()))
    handicap += 2 * LACKING if shunned else -TELLING * len(found.intersection(rule.get("told_by", ())))
    handicap -= DUE * (not {*expect.contexts}.isdisjoint(rule.get("due", ())))
    if "talk" in rule:
        if rule["talk"] is not True and {expect.speech, *expect.contexts}.isdisjoint(rule["talk"]):
            return None
        unlikely = addressed != rule.get("addressed", addressed)
        return Paraphrase(meaning, ""), handicap + CALLED * unlikely
    if "yes" in live and (reply := rule.get("replies", {}).get(about)):
        return Paraphrase(meaning, reply, legal=True), handicap
    there = [intent for context, intent in rule.get("there", {}).items() if context in expect.contexts]
    intents = there or rule.get("intents", [meaning])
    intent = next((it for it in intents if it in live), None)
    if intent is None:
        refused = Paraphrase(meaning, intents[0], rule.get("slots", {}))
        return None if rule.get("reply") else (refused, handicap + NOT_NOW)
    legal = addressed or live[intent] or rule.get("bare", False)
    second_best = intent != rule.get("intents", [meaning])[0]
    handicap += rule.get("otherwise", 0) * second_best
    handicap -= DUE * (rule.get("reply", False) and bool(there or not second_best))
    slots = {} if there else rule.get("slots", {})
    return Paraphrase(meaning, intent, slots, legal), handicap + NOT_CALLED * (not legal)


def _chances(
    text: str, expect: Expect, classify: Classify, *, addressed: bool, about: str
) -> Iterator[Paraphrase]:
    who = people(text, expect)
    if not any(map(str.isalpha, text)) or who.masked.count(" ") >= LONGEST:
        return
    found, scored = _found(text, who, expect), []
    for meaning, score in classify(who.masked).items():
        if weighed := _weighed(meaning, expect, found, addressed=addressed, about=about):
            scored.append((weighed[0], math.exp(score - weighed[1])))
    total = sum(odds for _, odds in scored)
    yield from (replace(it, chance=odds / total, text=text) for it, odds in scored)


def _weight(reading: Reading, found: Sequence[Paraphrase], *, addressed: bool) -> float:
    """Said to the host, a reading that plainly means a move is the likelier. Talk need mean nothing."""
    if not addressed:
        return math.exp(-reading.gap)
    plainest = max((it.chance for it in found if it.legal or it.meaning == Talk.ANSWER), default=0)
    return math.exp(-TRUST * reading.gap) * (SENSELESS + plainest**2)


def paraphrases(
    readings: Sequence[Reading], expect: Expect, classify: Classify, *, addressed: bool, about: str = ""
) -> list[Paraphrase]:
    """The likeliest first. Meanings that come to one move are one, and every reading has its say.

    `about` is the intent that an open question is waiting to have confirmed.
    """
    groups: dict[object, list[Paraphrase]] = {}
    read = [list(_chances(it.text, expect, classify, addressed=addressed, about=about)) for it in readings]
    weights = [_weight(*it, addressed=addressed) for it in zip(readings, read, strict=True)]
    for found, weight in zip(read, weights, strict=True):
        for it in found:
            key = (it.intent or it.meaning, *it.slots.items(), it.legal)
            groups.setdefault(key, []).append(replace(it, chance=it.chance * weight / sum(weights)))
    merged = (
        replace(max(group, key=lambda it: it.chance), chance=sum(it.chance for it in group))
        for group in groups.values()
    )
    return sorted(merged, key=lambda it: -it.chance)
