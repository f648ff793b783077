"""Choosing among PortAudio's devices, where there is no sound server: macOS, Windows and bare ALSA."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from voicehost.core.grammar import toml
from voicehost.devices.audio.choice import Role, Unavailable, Wanted, matching

_LONGEST_MME_NAME = 31  # characters; Windows cuts the rest
_MAPPER = (" - Input", " - Output")  # PortAudio's own endings for Windows' translated "Sound Mapper"


@dataclass(frozen=True)
class Card:
    index: int
    name: str  # the same after it is plugged in again, unless it has a twin
    listed_as: str
    channels: int
    latency: float  # seconds; the least that it bears
    hardware: bool  # as far as its name tells
    default: bool


def cards(host: Mapping[str, Any], devices: Sequence[Mapping[str, Any]], kind: str) -> list[Card]:
    """The "input" or "output" devices, from sounddevice's description of one host API."""
    devices = [device for device in devices if device[f"max_{kind}_channels"] > 0]
    full = [device["name"] for device in devices]
    steady = list(map(steady_name, full))

    def name(place: int) -> str:
        if full.count(full[place]) > 1:
            return f"{full[place]} #{full[: place + 1].count(full[place])}"
        return steady[place] if steady.count(steady[place]) == 1 else full[place]

    return [
        Card(
            index=device["index"],
            name=name(place),
            listed_as=device["name"],
            channels=device[f"max_{kind}_channels"],
            latency=device[f"default_low_{kind}_latency"],
            hardware=is_hardware(device["name"], host["name"]),
            default=device["index"] == host[f"default_{kind}_device"],
        )
        for place, device in enumerate(devices)
    ]


def choose(wanted: Wanted, cards: Sequence[Card]) -> Card | None:
    known = _named(wanted.exact, cards, exactly=True) if wanted.exact else None
    if not wanted.name:
        # The table keeps its device for as long as that is there, whatever has become the default.
        return known or _for_the_table([card for card in cards if card.name != wanted.earpiece])
    card = known if wanted.exact else _named(wanted.name, cards)
    if card and wanted.role is Role.EARPIECE:
        table = _named(wanted.table, cards, exactly=True) if wanted.table else _for_the_table(cards)
        if not card.hardware or card is table:
            raise Unavailable("public")
    return card


def _named(name: str, cards: Sequence[Card], *, exactly: bool = False) -> Card | None:
    known = [(card.name, card.listed_as, str(card.index)) for card in cards]
    place = matching(name, known, exactly=exactly)
    if place is None:
        place = matching(name[:_LONGEST_MME_NAME], known, exactly=True)
    return None if place is None else cards[place]


def _for_the_table(cards: Sequence[Card]) -> Card | None:
    """The default, unless that is a headset, which makes itself the default as it connects."""
    default = next((card for card in cards if card.default), None)
    if default and not _is(default.name, "worn"):
        return default
    shared = (card for card in cards if card.hardware and not _is(card.name, "worn"))
    return next((card for card in shared if _is(card.name, "shared")), default)


def _is(name: str, kind: str) -> bool:
    return any(word in name.casefold() for word in toml("say/sound")["devices"][kind])


def steady_name(name: str) -> str:
    """Without ALSA's card number, which changes when a device is plugged in again."""
    return re.sub(r" \(hw:\d+,\d+\)$", "", name)


def is_hardware(name: str, host: str) -> bool:
    return "(hw:" in name if host == "ALSA" else not (name.endswith(_MAPPER) or _is(name, "virtual"))
