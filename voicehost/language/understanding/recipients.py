"""Whom a request is for, when its line names others too, and where points that are moved go."""

import re
from dataclasses import replace

from voicehost.core.meanings import Command
from voicehost.language.understanding.sentence import Sentence
from voicehost.language.understanding.slots import People, people


def _named(text: str, sentence: Sentence) -> tuple[str, ...]:
    who = people(text, sentence.expect)
    return who.players + who.teams


def recipients(text: str, sentence: Sentence) -> People:
    """Not whoever is only named in a reason, or is left out of "everyone"."""
    expect = sentence.expect
    who = people(text, expect)
    if found := re.search(sentence.rule("all_but"), text, re.I):
        spared, everyone = people(found["names"], expect).players, dict(expect.called)
        others = dict.fromkeys(everyone[it] for it in expect.names if everyone[it] not in spared)
        return replace(who, players=tuple(others)) if spared else who
    request = re.sub(sentence.rule("by_the_way"), " ", text, flags=re.I)
    return people(request, expect) if _named(request, sentence) else who


def as_transfer(command: Command, sentence: Sentence) -> Command | None:
    """Points that one side gets from another, which the slot "giver" names."""
    for pattern in sentence.expect.language.toml("words/meanings")["transfers"]:
        if found := re.search(pattern, command.slots["said"], re.I):
            giver, taker = _named(found["giver"], sentence), people(found["taker"], sentence.expect)
            if len(giver) == len(taker.players + taker.teams) == 1:
                slots = {key: it for key, it in command.slots.items() if key in ("said", "number")}
                slots |= {"name": taker.players[0]} if taker.players else {"team": taker.teams[0]}
                return replace(
                    command, name="give-point", slots=slots | {"giver": giver[0]}, players=taker.players
                )
    return None
