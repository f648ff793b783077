"""Cards and decks, as both games use them."""

from dataclasses import dataclass
from enum import StrEnum

from voicehost.core.limits import OnPad
from voicehost.core.picture import Picture

Cell = tuple[OnPad, OnPad]  # column and row on a pad, from 0 at the top left
Path = tuple[tuple[Cell, ...], ...]  # unconnected lines, each a run of cells


class Kind(StrEnum):
    DRAWING = "drawing"
    WORD = "word"
    SPEED = "speed"


class Side(StrEnum):
    PINK = "pink"
    BLUE = "blue"


class Difficulty(StrEnum):
    """As a seven-year-old would find the card."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Card:
    """One word to play. A two-sided card is two of these."""

    answer: str
    kind: Kind = Kind.DRAWING
    hint: str = ""
    synonyms: tuple[str, ...] = ()
    lookalikes: tuple[str, ...] = ()
    side: Side | None = None
    picture: Picture = ()
    path: Path = ()
    number: int = 0  # its entry in the deck's booklet
    difficulty: Difficulty | None = None
    gist: str = ""  # its picture or path at a glance; with neither, how the thing is usually drawn
    steps: tuple[str, ...] = ()  # one for each part of the picture, or none


@dataclass(frozen=True)
class Deck:
    name: str
    cards: tuple[Card, ...]
    edition: int = 0  # four digits printed on the booklet; they change when its entries do
    earlier_editions: tuple[int, ...] = ()  # of booklets that give every card the same number

    @property
    def editions(self) -> tuple[int, ...]:
        """Every edition whose booklet can be played with."""
        return (self.edition, *self.earlier_editions)
