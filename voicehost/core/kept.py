"""What phones need after a resume, beyond the saved game: seats, and drawings that no rule looks at."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypeVar

from annotated_types import Interval, Len, Predicate

from voicehost.core.calls import Calls
from voicehost.core.equipment import Channel
from voicehost.core.touches import Action, Touched

T = TypeVar("T")

MOST_STROKES = 400
MOST_INK = 40_000  # characters of one drawing, so that all of it fits in one message
MOST_UNDONE = 50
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
    https_port: Annotated[int, Interval(ge=0, lt=2**16)] = 0


def rekeyed(by_name: Mapping[str, T], old: str, new: str) -> dict[str, T]:
    """Whatever an earlier player of the new name left behind is dropped."""
    return {new if name == old else name: it for name, it in by_name.items() if name != new}


class Keeper:
    """Holds the latest `Kept`. Each is frozen, so another thread may save it."""

    def __init__(self, kept: Kept) -> None:
        self.kept = kept
        self.ready: set[str] = set()  # the players who have pressed for the next phase to begin
        self._edits: dict[str, list[tuple[Any, Any]]] = {}  # each player's drawing, before and after

    def turn_page(self) -> None:
        """The game has moved on to another card or phase."""
        self.ready, self._edits = set(), {}

    def edit(self, name: str, action: Action, before: T, after: T) -> T:
        """The drawing after a touch. Undo takes back the last touch, if no other way has changed it since."""
        edits = self._edits.setdefault(name, [])
        if action is Action.RUB_OUT:
            return edits.pop()[0] if edits and edits[-1][1] == before else after
        if after != before:
            edits[:] = [*edits, (before, after)][-MOST_UNDONE:]
        return after

    def rename(self, old: str, new: str) -> None:
        seats, sheets = rekeyed(self.kept.seats, old, new), rekeyed(self.kept.sheets, old, new)
        self.kept = replace(self.kept, seats=seats, sheets=sheets)
        self.ready = {new if name == old else name for name in self.ready}
        self._edits = rekeyed(self._edits, old, new)

    def sheet(self, name: str, key: str) -> Sheet:
        return next((it for it in self.kept.sheets.get(name, ()) if it.key == key), Sheet(key))

    def put(self, name: str, sheet: Sheet) -> None:
        others = (it for it in self.kept.sheets.get(name, ()) if it.key != sheet.key)
        sheets = {**self.kept.sheets, name: (*others, sheet)[-SHEETS_KEPT:]}
        self.kept = replace(self.kept, sheets=sheets)

    def draw(self, name: str, key: str, touched: Touched) -> None:
        """Strokes are only ever added, so two tabs lose none of each other's, and one sent twice is one."""
        before = self.sheet(name, key).strokes
        after = {
            Action.DRAW: tuple(dict.fromkeys((*before, *touched.strokes))),
            Action.RUB_OUT: before[:-1],
            Action.CLEAR: (),
        }.get(touched.action, before)
        if len(after) <= MOST_STROKES and sum(map(len, after)) <= MOST_INK:
            self.put(name, Sheet(key, self.edit(name, touched.action, before, after)))

    def new_game(self, cards: int) -> None:
        self.kept = replace(self.kept, games=self.kept.games + 1, cards=cards, sheets={})
