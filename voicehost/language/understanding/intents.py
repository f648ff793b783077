"""Words to intents, by the sentences in the hear/ folders of grammars/."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import permutations
from typing import Any

from hassil import Intents, parse_sentence, recognize_all, sample_expression
from hassil.expression import Sentence
from hassil.intents import SlotList, TextSlotList, WildcardSlotList

from voicehost.core.grammar import Language
from voicehost.core.meanings import Expect
from voicehost.core.pad import pad
from voicehost.core.text import normal
from voicehost.language.words.numbers import duration, number

_WILDCARDS = ("thing", "number", "icon", "words", "names", "newcomer", "time")
_BARE = ("bare", "loose")
_ADDRESSED = ("bare", "addressed", "loose", "loose-addressed")
_LONGEST = 24  # words; no sentence is longer, and wildcards make long lines slow to match


@dataclass(frozen=True)
class Intent:
    """What a sentence meant. The wake word alone is "wake"; with words not understood, "unknown"."""

    name: str
    slots: Mapping[str, str] = field(default_factory=dict)
    addressed: bool = False


def sentences_of(language: Language) -> dict[str, dict[str, Any]]:
    return language.sections("hear")


@cache
def _phrases(language: Language) -> dict[str, Sentence]:
    return {name: parse_sentence(text) for name, text in sentences_of(language)["phrases"].items()}


@cache
def _lists(language: Language) -> dict[str, SlotList]:
    return {
        name: TextSlotList.from_tuples([(said, value) for value, ways in entries.items() for said in ways])
        for name, entries in sentences_of(language)["lists"].items()
    }


@cache
def _intents(language: Language, context: str, manner: str) -> Intents:
    sentences = sentences_of(language)[context].get(manner, {})
    intents = {name: {"data": [{"sentences": templates}]} for name, templates in sentences.items()}
    return Intents.from_dict({"language": language.code, "intents": intents})


@lru_cache(maxsize=8)
def _slots(language: Language, names: tuple[str, ...], teams: tuple[str, ...]) -> dict[str, SlotList]:
    return {
        **_lists(language),
        **{name: WildcardSlotList(name=name) for name in _WILDCARDS},
        "name": TextSlotList.from_strings(names, allow_template=False),
        "team": TextSlotList.from_strings(teams, allow_template=False),
    }


def intents_of(language: Language, context: str) -> set[str]:
    return {name for sentences in sentences_of(language)[context].values() for name in sentences}


def split_names(text: str, listen: Expect) -> list[str]:
    """The names that make up `text` ("ben and cleo"); none if it holds anything else."""
    ways = sorted(
        [*listen.names, *sentences_of(listen.language)["courtesies"]["between_names"]], key=len, reverse=True
    )
    found, rest = [], text + " "
    while rest:
        way = next((way for way in ways if rest.startswith(way + " ")), None)
        if way is None:
            return []
        found.append(way)
        rest = rest[len(way) + 1 :]
    return [way for way in found if way in listen.names]


def _may_be_name(text: str, listen: Expect) -> bool:
    """Not so "add a minute" or "add two points"."""
    said, small = text.split(), listen.language.toml("words/names")["no_names"].split()
    return len(said) <= 2 and not any(word in small or number(word) for word in said)


def _is_length(text: str, listen: Expect) -> bool:
    """Not so "add thirty seconds to the", before "timer"."""
    change = re.search(listen.language.toml("words/meanings")["flags"]["by"], text)
    return duration(text) is not None and text.count(" ") < 5 and not change


def _fits(slots: Mapping[str, str], text: str, listen: Expect) -> bool:
    return (
        # hassil lets a slot begin or end inside a word.
        all(
            f" {slots[name]} " in f" {text} " or f" {slots[name]}'" in f" {text}"
            for name in (*_WILDCARDS, "name", "team")
            if name in slots
        )
        and ("number" not in slots or number(slots["number"]) is not None)
        and ("icon" not in slots or pad().named(slots["icon"]) is not None)
        and ("time" not in slots or _is_length(slots["time"], listen))
        and ("newcomer" not in slots or _may_be_name(slots["newcomer"], listen))
        and ("names" not in slots or bool(split_names(slots["names"], listen)))
    )


def _match(text: str, listen: Expect, addressed: bool) -> Intent | None:
    found = []
    # Later contexts are the narrower ones, and win a tie.
    for context in reversed(listen.contexts):
        for manner in _ADDRESSED if addressed else _BARE:
            for result in recognize_all(
                text,
                _intents(listen.language, context, manner),
                slot_lists=_slots(listen.language, listen.names, listen.teams),
                expansion_rules=_phrases(listen.language),
            ):
                slots = {name: str(entity.value).strip() for name, entity in result.entities.items()}
                if _fits(slots, text, listen):
                    found.append(Intent(result.intent.name, slots, addressed))
    found.sort(key=lambda it: len(it.slots.get("thing", it.slots.get("words", ""))))
    return min(found, key=lambda it: "newcomer" in it.slots, default=None)


def _without_courtesies(language: Language, text: str) -> str:
    for courtesy in sentences_of(language)["courtesies"]["before"]:
        text = text.removeprefix(courtesy + " ")
    for courtesy in sentences_of(language)["courtesies"]["after"]:
        text = text.removesuffix(" " + courtesy)
    return text


def parse(text: str, listen: Expect) -> Intent | None:
    """The intent of a whole utterance among the live contexts. None: it was not for the host."""
    text = normal(text)
    before, wake, after = f" {text} ".partition(f" {listen.wake_word} ")
    # "Okay referee, ..." addresses the host; the word deep inside a sentence only mentions it.
    addressed = bool(wake) and len(before.split()) <= 2
    if addressed:
        text = after.strip()
        if not text:
            return Intent("wake", addressed=True) if len(before.split()) <= 1 else None
    if text and len(text.split()) <= _LONGEST:
        for reading in dict.fromkeys((text, _without_courtesies(listen.language, text))):
            if intent := _match(reading, listen, addressed):
                return intent
    return Intent("unknown", {"words": text}, True) if addressed and len(before.split()) <= 1 else None


@cache
def _sampled(language: Language, context: str, manner: str) -> tuple[str, ...]:
    marks: dict[str, SlotList] = {
        name: TextSlotList.from_strings([f"{{{name}}}"], allow_template=False)
        for name in (*_WILDCARDS, "name", "team")
    }
    return tuple(
        " ".join(sentence.split())
        for templates in sentences_of(language)[context].get(manner, {}).values()
        for template in templates
        for sentence in sample_expression(
            parse_sentence(template).expression, _lists(language) | marks, _phrases(language)
        )
    )


def _filled(sentence: str, listen: Expect) -> Iterator[str]:
    if "{names}" in sentence:
        joiner = sentences_of(listen.language)["courtesies"]["between_names"][0]
        pairs = [f"{a}{gap}{b}" for a, b in permutations(listen.names, 2) for gap in (" ", f" {joiner} ")]
        yield from (sentence.replace("{names}", names) for names in (*listen.names, *pairs))
    elif "{name}" in sentence:
        yield from (sentence.replace("{name}", name) for name in listen.names)
    elif "{team}" in sentence:
        yield from (sentence.replace("{team}", team) for team in listen.teams)
    else:
        yield sentence


def live_sentences(listen: Expect) -> list[str]:
    """Every sentence of the live contexts, with {thing}, {number}, {icon} and {words} left as marks."""
    sentences = [listen.wake_word]
    for context in listen.contexts:
        sentences += _sampled(listen.language, context, "bare")
        sentences += (
            f"{listen.wake_word} {sentence}" for sentence in _sampled(listen.language, context, "addressed")
        )
    return list(dict.fromkeys(filled for sentence in sentences for filled in _filled(sentence, listen)))
