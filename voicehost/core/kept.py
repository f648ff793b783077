"""What phones need after a resume, beyond the saved game: seats, and drawings that no rule looks at."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from annotated_types import Interval, Len, Predicate

from voicehost.core.calls import Calls
from voicehost.core.equipment import Channel

MOST_STROKES = 400
MOST_INK = 40_000  # characters of one drawing, so that all of it fits in one message
SHEETS_KEPT = 3  # a player: this card's, the last one's for the reveal, and a practice turn's


@dataclass(frozen=True)
class Held:
    phone: str
    before: Channel | None = None  # the player's channel until then, to go back to


@dataclass(frozen=True)
class Sheet:
    key: str
    strokes: tuple[str, ...] = ()
    calls: Calls = ()  # icons joined while the host sketches


@dataclass(frozen=True)
class Kept:
    code: Annotated[str, Len(6, 6), Predicate(str.isdecimal), Predicate(str.isascii)]
    port: Annotated[int, Interval(ge=0, lt=2**16)] = 0
    seats: Mapping[str, Held] = field(default_factory=dict)
    games: int = 0  # begun so far, to tell one game's sheets from the next one's
    cards: int = 0  # a checksum of the game that the sheets belong to; it never goes to a phone
    sheets: Mapping[str, tuple[Sheet, ...]] = field(default_factory=dict)


class Keeper:
    """Holds the latest `Kept`. Each is frozen, so another thread may save it."""

    def __init__(self, kept: Kept) -> None:
        self.kept = kept

    def sheet(self, name: str, key: str) -> Sheet:
        return next((it for it in self.kept.sheets.get(name, ()) if it.key == key), Sheet(key))

    def put(self, name: str, sheet: Sheet) -> None:
        others = (it for it in self.kept.sheets.get(name, ()) if it.key != sheet.key)
        sheets = {**self.kept.sheets, name: (*others, sheet)[-SHEETS_KEPT:]}
        self.kept = replace(self.kept, sheets=sheets)

    def draw(self, name: str, key: str, keep: int, strokes: tuple[str, ...]) -> None:
        strokes = (*self.sheet(name, key).strokes[:keep], *strokes)
        if len(strokes) <= MOST_STROKES and sum(map(len, strokes)) <= MOST_INK:
            self.put(name, Sheet(key, strokes))

    def new_game(self, cards: int) -> None:
        self.kept = replace(self.kept, games=self.kept.games + 1, cards=cards, sheets={})
