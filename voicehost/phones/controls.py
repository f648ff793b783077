"""A button for each move that is legal. The controls/ folders of grammars/ give their labels."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs, urlencode

from voicehost.conversation.pages import Page
from voicehost.core.equipment import Channel
from voicehost.core.grammar import Language
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command
from voicehost.core.pad import SIZE, pad
from voicehost.language.understanding.intents import sentences_of

REPLIES = "replies"
NAME_BOX = "newcomer"  # any other box takes a number, for the slot that it is named after
_SPREAD = ("main", "claims", REPLIES)  # here each choice is a button of its own, and elsewhere one of a list

Offer = tuple[str, str]  # a context, and an intent of it


@dataclass(frozen=True)
class Choices:
    """What can fill a move's slots at this table."""

    language: Language
    names: tuple[str, ...]
    teams: tuple[str, ...]
    channels: tuple[Channel, ...]
    claims: tuple[str, ...]  # the players whose seats are asked for
    me: str | None
    candidates: tuple[str, ...]  # of whom several may be ticked

    def of(self, slot: str) -> Mapping[str, str]:
        """Each value, with its label."""
        plain: dict[str, Iterable[object]] = {
            "name": self.names,
            "names": self.candidates,
            "claim": self.claims,
            "team": self.teams,
            "number": range(1, SIZE + 1),
            "icon": sorted(icon.name for icon in pad().icons),
        }
        if slot in plain:
            return {str(it): str(it) for it in plain[slot]}
        ways = sentences_of(self.language)["lists"][slot]
        if slot == "game":
            return {game: self.language.line(f"{game}.name") for game in ways}
        return {it: ways[it][0].capitalize() for it in (self.channels if slot == "channel" else ways)}


def _made(offer: Offer, entry: dict[str, Any], group: str, choices: Choices) -> Iterator[Page]:
    """A control `means` its move and its slots, written as a query string."""
    slot, label = entry.get("slot"), entry["label"]
    fixed = {"context": offer[0], "intent": offer[1], **({"name": choices.me} if entry.get("mine") else {})}
    common = {"label": label, "sure": entry.get("sure"), "box": entry.get("box")}
    if slot is None:
        yield common | {"means": urlencode(fixed)}
        return
    key = "name" if slot == "claim" else slot
    ways = [(shown, urlencode({**fixed, key: value})) for value, shown in choices.of(slot).items()]
    if slot == "names":
        yield {"label": label, "several": ways, "sure": entry.get("sure")}
    elif group in _SPREAD:
        yield from ({"label": label.replace(f"{{{slot}}}", shown), "means": means} for shown, means in ways)
    elif ways:
        yield common | {"choices": ways}


@lru_cache(maxsize=128)
def controls(
    moves: tuple[Offer, ...], replies: tuple[Offer, ...], tags: frozenset[str], choices: Choices
) -> dict[str, list[Page]]:
    """By group. `replies` are those to a question that this player may answer."""
    groups: dict[str, list[Page]] = {}
    labelled = choices.language.sections("controls")
    for offers, place in ((replies, REPLIES), (moves, None)):
        for context in dict.fromkeys(context for context, _ in offers):
            for intent, given in labelled.get(context, {}).items():
                # A string names the other part of the page that makes the move.
                entries = [] if isinstance(given, str) else given if isinstance(given, list) else [given]
                for entry in entries if (context, intent) in offers else ():
                    group, needs = place or entry["group"], set(entry.get("for", ()))
                    held = "paused" in tags and group in ("main", "play") and "paused" not in needs
                    if place or (needs <= tags and not held):
                        groups.setdefault(group, []).extend(_made((context, intent), entry, group, choices))
    return groups


@dataclass(frozen=True)
class Press:
    command: Command
    context: str
    group: str
    sure: str | None  # the line that asks for a yes first


def _meanings(control: Page) -> set[str]:
    return {it for _, it in control.get("choices") or control.get("several") or [("", control["means"])]}


def _fits(box: str | None, words: str) -> bool:
    if box is None:
        return not words
    return bool(words.strip() if box == NAME_BOX else re.fullmatch("[0-9]{1,4}", words))


def _filled(command: Command, box: str | None, words: str) -> Command:
    if box == NAME_BOX:
        return replace(command, newcomers=(words,))
    return replace(command, slots={**command.slots, box: words}) if box else command


def pressed(
    groups: Mapping[str, list[Page]], heard: Utterance, words: str, language: Language
) -> Press | None:
    """None unless the control is on offer. Ticked boxes send one line each."""
    for group, offered in groups.items():
        for control in offered:
            box = control.get("box")
            if _meanings(control).issuperset(heard.text.split("\n")) and _fits(box, words):
                command = _filled(_command(heard, language), box, " ".join(words.split()))
                context, sure = parse_qs(heard.text)["context"][0], control.get("sure")
                return Press(
                    replace(command, sure=sure is not True), context, group, None if sure is True else sure
                )
    return None


def _command(heard: Utterance, language: Language) -> Command:
    fields = parse_qs(heard.text.replace("\n", "&"))
    context, intent, players = fields.pop("context")[0], fields.pop("intent")[0], fields.pop("names", [])
    addressed = intent not in sentences_of(language)[context].get("bare", ())
    return Command(intent, heard, {slot: it[0] for slot, it in fields.items()}, addressed, tuple(players))
