"""Which device a name means, and which outputs are other than the table's speaker."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from voicehost.devices.audio.server import Endpoint


class Role(StrEnum):
    MICROPHONE = "microphone"
    SPEAKER = "speaker"
    EARPIECE = "earpiece"


@dataclass(frozen=True)
class Wanted:
    role: Role
    name: str | None = None  # None for the system's default
    channel: int = 0  # the highest that is needed, from 1; 0 for all of them mixed
    table: str | None = None  # for an earpiece: the table's speaker, which it must not be
    earpiece: str | None = None  # for the speaker: the earpiece, which it must not become
    exact: str | None = None  # what `name` meant when it was first found
    port: str | None = None
    served: bool = False  # a sound server had the devices, so wait for it rather than take them from it


@dataclass(frozen=True)
class Opened:
    name: str
    label: str  # for people
    rate: int
    channels: int
    others: tuple[str, ...] = ()  # outputs worth trying as an earpiece
    port: str | None = None
    served: bool = False


@dataclass(frozen=True)
class Absent:
    reason: str  # a line of say/sound.toml
    choices: tuple[str, ...] = ()


class Unavailable(Exception):
    def __init__(self, reason: str, choices: Sequence[str] = ()) -> None:
        self.absent = Absent(reason, tuple(dict.fromkeys(choices)))


def matching(name: str, devices: Sequence[Sequence[str]], *, exactly: bool = False) -> int | None:
    """The place of the device that has `name` as one of its names, or else as part of one."""
    found = [i for i, names in enumerate(devices) if name in names]
    if not found and not exactly:
        found = [i for i, names in enumerate(devices) if any(name.casefold() in n.casefold() for n in names)]
    if len(found) > 1:
        raise Unavailable("ambiguous", [devices[i][0] for i in found])
    return found[0] if found else None


def label(endpoint: Endpoint, endpoints: Sequence[Endpoint]) -> str:
    """What to call it: its description, unless another has the same."""
    alone = sum(other.description == endpoint.description for other in endpoints) == 1
    return endpoint.description if alone and endpoint.description else endpoint.name


def sounds_through(endpoint: Endpoint, endpoints: Sequence[Endpoint]) -> set[str]:
    """The names of all the outputs that play what `endpoint` is given."""
    names = {endpoint.name}
    for _ in endpoints:
        names |= {master for each in endpoints if each.name in names for master in each.masters}
    return names


def private(table: Endpoint | None, endpoints: Sequence[Endpoint]) -> list[Endpoint]:
    """The outputs that cannot be heard through the table's speaker, nor be rerouted to it."""
    public = sounds_through(table, endpoints) if table else set()
    return [each for each in endpoints if not each.virtual and each.name not in public]
