"""What phones show of one activity. Each game has its own; this one suits set-up.

`public` goes to every page, so it reads nothing secret. `private` goes to one player.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from voicehost.conversation.secrets import Strokes
from voicehost.conversation.talk import Talk
from voicehost.core.card import Card
from voicehost.core.grammar import line, listed
from voicehost.core.inputs import Touched
from voicehost.core.picture import Picture, strokes
from voicehost.core.pile import Pile
from voicehost.language.words.numbers import spoken
from voicehost.phones.kept import Keeper
from voicehost.phones.log import Kind, Log, View


@dataclass(frozen=True)
class Props:
    talk: Talk
    keeper: Keeper
    log: Log
    say: Callable[[str | None, str], None]  # as if that player had said it, unheard by the table


@lru_cache(maxsize=64)
def outlines(picture: Picture) -> str:
    """As the data of one SVG path."""
    return "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in stroke) for stroke in strokes(picture))


def face(card: Card) -> View:
    parts = listed(part.name for part in card.picture)
    return {"answer": card.answer, "picture": outlines(card.picture), "parts": parts}


def stage(key: str, /, **values: Any) -> View:
    """The page's heading and the line under it. Focus moves there when it changes."""
    return {"heading": line(f"phones.{key}", **values), "note": line(f"phones.{key}_note", **values)}


def deals(pile: Pile) -> str:
    return f"{pile.shuffles}.{len(pile.used)}"


def seat_called(place: int) -> str:
    """A seat's number can be put in a sentence whatever its player's name is."""
    return line("common.seat", number=spoken(place + 1))


def team_called(place: int) -> str:
    return line("common.team_seat", number=spoken(place + 1))


class Scene:
    def __init__(self, props: Props) -> None:
        self.props = props
        self.talk = props.talk

    @property
    def key(self) -> str:
        """Changes with the card. It counts deals, since a card's place would name it after a reshuffle."""
        return ""

    @property
    def sheet(self) -> str:
        """Changes whenever a touch would come to mean something else."""
        return self.key

    @property
    def between_cards(self) -> bool:
        return True

    def public(self) -> View:
        return {"stage": stage("setting_up"), "board": [self.row(name) for name in self.talk.table.names]}

    def private(self, name: str) -> View:
        return {}

    def tags(self, name: str) -> set[str]:
        """What the player is just now, which decides their controls."""
        return set()

    def waits_for(self, name: str) -> bool:
        """Whether the host must prompt afresh if this player's channel changes."""
        return False

    def answer(self, name: str, words: str) -> None:
        return

    def touch(self, name: str, touched: Touched) -> None:
        return

    def row(self, name: str, **details: object) -> View:
        """A player's line of the scoreboard."""
        return {"name": name, "colour": self.colour(name), **details}

    def colour(self, name: str) -> int:
        return self.talk.table.names.index(name)

    def tell(self, name: str, text: str, strokes: Strokes = (), kind: Kind = Kind.PAD) -> None:
        self.props.log.tell(name, self.key, text, kind, strokes)

    def show_card(self, name: str, label: str, card: Card) -> None:
        self.tell(name, line("phones.card", label=label, answer=card.answer), kind=Kind.CARD)

    def answer_as(self, name: str, words: str) -> None:
        """With the name before it, no answer can be taken for a command."""
        seat = seat_called(self.talk.table.names.index(name))
        self.props.say(name, line("phones.sentence_answer", name=seat, words=words))


def ending(winners: list[str]) -> View:
    return {"stage": stage("over", names=listed(winners), count=len(winners)), "over": True}
