"""The answers in a sentence, and whose they are."""

import re
from dataclasses import replace

from voicehost.core.inputs import Reading, Utterance
from voicehost.core.meanings import Command, FreeSpeech, Meaning, Speech, Talk
from voicehost.core.text import normal, words
from voicehost.language.understanding.reading import AS_GOOD, SURE, with_dissent
from voicehost.language.understanding.sentence import Sentence
from voicehost.language.understanding.slots import people
from voicehost.language.words.sentences import answer_in
from voicehost.language.words.wording import is_thing

_NAMING_A_TEAM = 3  # words; "red balloon" may be anyone's guess


def things_in(sentence: Sentence) -> Utterance | None:
    """The answer that the line puts forward. A transcript may hold invented words, so only things pass."""
    expect, heard = sentence.expect, sentence.heard
    if heard.certain:
        return heard.reworded(people(sentence.readings[0].text, expect).rest)
    gaps: dict[str, float] = {}
    for reading in sentence.readings:
        thing = answer_in(people(reading.text, expect).rest, expect.things)
        if thing and (is_thing(thing) or thing in expect.things):
            gaps.setdefault(thing, reading.gap)
    least = min(gaps.values(), default=0)
    readings = tuple(Reading(thing, gap - least) for thing, gap in gaps.items())
    if readings and heard.transcripts:
        rival = next((it for it in reversed(heard.text.split()) if is_thing(it)), "")
        readings = with_dissent(readings, readings[0].text, heard.readings, rival)
    # Transcripts that differ only in the words around a thing leave no doubt of it.
    agreed = len(heard.transcripts) > 1 and least <= AS_GOOD
    confidence = max(heard.confidence, SURE) if agreed else heard.confidence
    return replace(heard, readings=readings, confidence=confidence, transcripts=()) if readings else None


def as_answer(sentence: Sentence) -> Meaning:
    """It is the speaker's own, unless it names another."""
    heard, expect, text = sentence.heard, sentence.expect, sentence.readings[0].text
    who, part, racing = people(text, expect), things_in(sentence), expect.speech is Speech.RACE
    if part is None:
        return FreeSpeech(heard, sentence.addressed, talk=Talk.ANSWER)
    named = {
        "name": who.players or who.mistyped,
        "team": who.teams if len(words(text)) >= _NAMING_A_TEAM else (),
    }
    slots = {slot: names[0] for slot, names in named.items() if len(names) == 1}
    if slots and not heard.speaker and {"race", "answering", "led"} & {*expect.contexts}:
        return Command(
            "guess" if racing else "answer", heard, slots | {"said": text}, sentence.addressed, part=part
        )
    own = heard.reworded(text) if heard.certain else part
    return FreeSpeech(own, sentence.addressed, talk=Talk.ANSWER)


def several_answers(sentence: Sentence) -> Command | None:
    """One player reads out others' answers: "Ben and Cleo both put kite, and Dan has the same"."""
    heard, expect, text = sentence.heard, sentence.expect, sentence.readings[0].text
    if "answering" not in expect.contexts or heard.source.private or len(people(text, expect).players) < 2:
        return None
    found: list[Command] = []
    names: list[str] = []
    part = None
    for clause in re.split(rf"(?=\b(?:{'|'.join(map(re.escape, expect.names))})\b)", text, flags=re.I):
        who = people(clause, expect)
        names += who.players
        if normal(who.rest) in ("", *sentence.rule("joiners").split("|")):
            continue
        if answer_in(who.rest, expect.things):
            part = things_in(replace(sentence, readings=(Reading(clause),)))
        elif names and not re.search(sentence.rule("the_same"), normal(clause)):
            return None
        if part:
            found += (Command("answer", heard, {"name": it}, sentence.addressed, part=part) for it in names)
        names = []
    if part and re.search(sentence.rule("the_same"), normal(text)):  # "and so has Dan"
        found += (Command("answer", heard, {"name": it}, sentence.addressed, part=part) for it in names)
    return replace(found[0], then=tuple(found[1:])) if len(found) > 1 else None
