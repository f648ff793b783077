"""Whom a request is for, when its line names others too, and where points that are moved go."""

import re
from dataclasses import replace

from voicehost.core.meanings import Command
from voicehost.language.understanding.sentence import Sentence
from voicehost.language.understanding.slots import People, people


def _request(text: str, sentence: Sentence) -> str:
    return re.sub(sentence.rule("by_the_way"), " ", text, flags=re.I).strip()


def _named(text: str, sentence: Sentence) -> tuple[str, ...]:
    """With the speaker for "me", if that is known."""
    who, speaker = people(text, sentence.expect), sentence.heard.speaker
    myself = speaker and re.search(sentence.rule("myself"), text, re.I)
    return who.players + who.teams + ((str(speaker),) if myself else ())


def recipients(text: str, sentence: Sentence) -> People:
    """Not whoever is only named in a reason, or is left out of "everyone"."""
    expect, request = sentence.expect, _request(text, sentence)
    who, found = people(request, expect), re.search(sentence.rule("all_but"), request, re.I)
    if found and (spared := _named(found["names"], sentence)):
        everyone = dict.fromkeys(name for way, name in expect.called if way in expect.names)
        return replace(who, players=tuple(it for it in everyone if it not in spared))
    return who if who.players or who.teams else people(text, expect)


def as_transfer(command: Command, sentence: Sentence) -> Command | None:
    """Points that one side gets from another, which the slot "giver" names."""
    for pattern in sentence.expect.language.toml("words/meanings")["transfers"]:
        if found := re.search(pattern, _request(command.slots["said"], sentence), re.I):
            giver, taker = _named(found["giver"], sentence), people(found["taker"], sentence.expect)
            if len(giver) == len(taker.players + taker.teams) == 1:
                slots = {key: it for key, it in command.slots.items() if key in ("said", "number")}
                slots |= {"name": taker.players[0]} if taker.players else {"team": taker.teams[0]}
                return replace(
                    command, name="give-point", slots=slots | {"giver": giver[0]}, players=taker.players
                )
    return None
