"""What is done on a phone."""

from dataclasses import dataclass, field
from enum import StrEnum

from voicehost.core.card import Cell


class Action(StrEnum):
    ARRIVE = "arrive"
    DEPART = "depart"
    LEND = "lend"  # a table display has become the table's microphone
    SIT = "sit"
    JOIN = "join"  # under a name that has no seat yet
    STAND = "stand"
    PRESS = "press"  # a control, by what it means
    ASK = "ask"  # words addressed to the host
    SAY = "say"  # words for the table: a reply, or a description
    ANSWER = "answer"
    LOOK = "look"
    DRAW = "draw"
    TAP = "tap"
    NEW_LINE = "new-line"
    RUB_OUT = "rub-out"
    CLEAR = "clear"
    READY_PATH = "ready-path"
    READY = "ready"


@dataclass(frozen=True)
class Touched:
    phone: str = field(repr=False)
    action: Action
    text: str = field(default="", repr=False)
    words: str = field(default="", repr=False)  # in the box of a control
    sheet: str = ""  # the card that the page was showing: a move for an earlier one is dropped
    number: int = 0  # chosen for a tapped icon; 0 leaves that to the host
    cell: Cell = field(default=(0, 0), repr=False)
    strokes: tuple[str, ...] = field(default=(), repr=False)  # each "X,Y X,Y ...", from 0 to 999
    seen: int | None = None  # the moment that the page was showing, when a control was pressed
    tab: str = ""  # with `serial`, lets a page send a move again that may not have arrived
    serial: int = 0
