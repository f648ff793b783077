"""A control for each sentence that is live. [controls] in say/phones.toml gives their words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from voicehost.conversation.pages import seat_called, team_called
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line, toml
from voicehost.core.pad import SIZE, pad
from voicehost.phones.log import View

REPLIES = "replies"
_SPREAD = ("main", "claims", REPLIES)  # here each choice is a button of its own, and elsewhere one of a list
_SLOT = re.compile(r"\{(?!wake\}|me\})(\w+)\}")


@dataclass(frozen=True)
class Words:
    """What fills a sentence's slots at this table."""

    wake: str
    names: tuple[str, ...]
    teams: tuple[str, ...]
    channels: tuple[Channel, ...]
    claims: tuple[str, ...]  # the players whose seats are asked for
    me: str | None


def _choices(slot: str, words: Words) -> list[tuple[str, str]]:
    """Each as it is shown and as it is said."""
    if slot in ("name", "names"):
        return [(name, seat_called(place)) for place, name in enumerate(words.names)]
    if slot == "claim":
        return [choice for choice in _choices("name", words) if choice[0] in words.claims]
    if slot == "team":
        return [(team, team_called(place)) for place, team in enumerate(words.teams)]
    if slot == "number":
        return [(str(number), str(number)) for number in range(1, SIZE + 1)]
    if slot == "icon":
        return sorted((icon.name, icon.name) for icon in pad().icons)
    lists = (toml(f"hear/{file}")["lists"] for file in ("shared", "setup", "listen-up"))
    ways = {value: said[0] for value, said in next(it[slot] for it in lists if slot in it).items()}
    if slot == "game":
        return [(line(f"host.game_{game}"), said) for game, said in ways.items()]
    if slot == "channel":
        ways = {channel: ways[channel] for channel in words.channels}
    return [(said.capitalize(), said) for said in ways.values()]


def _made(entry: dict[str, Any], group: str, words: Words) -> Iterator[View]:
    me = seat_called(words.names.index(words.me)) if words.me else ""
    says = entry["says"].replace("{wake}", words.wake).replace("{me}", me)
    slot = _SLOT.search(says)
    if slot is None:
        yield {"label": entry["label"], "says": says}
        return
    choices = _choices(slot[1], words)
    if slot[1] == "names":
        yield {"label": entry["label"], "several": choices, "around": says.split(slot[0])}
    elif group in _SPREAD:
        for shown, said in choices:
            yield {"label": entry["label"].replace(slot[0], shown), "says": says.replace(slot[0], said)}
    elif choices:
        yield {
            "label": entry["label"],
            "choices": [(shown, says.replace(slot[0], said)) for shown, said in choices],
        }


def _entries(contexts: Iterable[str]) -> Iterator[dict[str, Any]]:
    for context in contexts:
        for entry in toml("say/phones")["controls"].get(context, {}).values():
            if not isinstance(entry, str):  # which names the other part of the page that says it
                yield from entry if isinstance(entry, list) else [entry]


@lru_cache(maxsize=128)
def controls(
    contexts: tuple[str, ...], replies: tuple[str, ...], tags: frozenset[str], words: Words
) -> dict[str, list[View]]:
    """By group. `replies` are the contexts of a question that this player may answer."""
    groups: dict[str, list[View]] = {}
    live = ((entry["group"], entry) for entry in _entries(contexts) if set(entry.get("for", ())) <= tags)
    for group, entry in (*((REPLIES, it) for it in _entries(replies)), *live):
        if "paused" in tags and group in ("main", "play") and "paused" not in entry.get("for", ()):
            continue
        made = groups.setdefault(group, [])
        made += [control for control in _made(entry, group, words) if control not in made]
    return groups


def offers(groups: dict[str, list[View]], sentence: str) -> bool:
    return any(
        sentence == control.get("says") or sentence in (said for _, said in control.get("choices", ()))
        for group in groups.values()
        for control in group
    )
