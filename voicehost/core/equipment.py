"""What a table has, and the ways in which a secret can travel."""

from dataclasses import dataclass
from enum import StrEnum


class Channel(StrEnum):
    PHONE = "phone"
    SCREEN = "screen"
    EARPIECE = "earpiece"
    BOOKLET = "booklet"
    WHISPER = "whisper"
    OWN = "own"


@dataclass(frozen=True)
class Equipment:
    """What this table has, for set-up to offer."""

    voice: bool = False  # the host hears and speaks
    microphones: int = 0
    outputs: tuple[str, ...] = ()  # sound outputs besides the table's speaker
    screen: bool = False
    phones: bool = False
    whisper: bool = True  # not where the speaker is a spare phone, which gets no secret
