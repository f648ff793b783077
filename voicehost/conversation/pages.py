"""What phones show of an activity. Pages are made from a View alone, so they cannot let a secret out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

from voicehost.conversation.flows import Flow
from voicehost.conversation.game import Game
from voicehost.conversation.secrets import Strokes
from voicehost.conversation.structure import Activity
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.grammar import Language
from voicehost.core.inputs import Utterance
from voicehost.core.kept import Keeper
from voicehost.core.meanings import Command
from voicehost.core.outputs import Note, Secret
from voicehost.core.picture import Picture, strokes
from voicehost.core.pile import Pile
from voicehost.core.table import Table
from voicehost.core.touches import Touched
from voicehost.language.understanding.reading import Verdict, read_guess

StateT = TypeVar("StateT")
Page = dict[str, Any]  # as it is sent to a browser


@dataclass(frozen=True)
class View(Generic[StateT]):
    """A game as one viewer may see it."""

    state: StateT
    table: Table
    language: Language
    cards: Mapping[int, Card] = field(default_factory=dict)  # by their places
    saved: bool = True
    awaited: tuple[str, ...] = ()  # players or teams

    def card_at(self, place: int | None) -> Card | None:
        return None if place is None else self.cards.get(place)


@dataclass(frozen=True)
class Touch:
    """What a seated player did, for a game's `touch`."""

    name: str
    touched: Touched
    heard: Utterance  # its text, as that player's own
    keeper: Keeper


@lru_cache(maxsize=64)
def outlines(picture: Picture) -> str:
    """As the data of one SVG path."""
    return "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in stroke) for stroke in strokes(picture))


def deals(pile: Pile) -> str:
    return f"{pile.shuffles}.{len(pile.used)}"


def note(name: str, text: str, strokes: Strokes = (), kind: Note = Note.PAD) -> Secret:
    return Secret(text, name, Channel.PHONE, strokes=strokes, note=kind)


def card_note(language: Language, name: str, label: str, card: Card) -> Secret:
    return note(
        name, language.line("phones.card", label=language.line(label), answer=card.answer), kind=Note.CARD
    )


def hand_in(language: Language, touch: Touch, card: Card | None) -> Flow:
    """The answer box. Words that name nothing go back to their writer, and the table hears none of it."""
    if read_guess(touch.heard, card or Card("")).verdict is Verdict.NOTHING:
        yield note(touch.name, language.line("phones.no_answer"), kind=Note.WORDS)
    else:
        yield Command("answer", touch.heard)


class Pages(Generic[StateT]):
    """Each game has its own; these suit the lobby."""

    def __init__(self, view: View[StateT], keeper: Keeper) -> None:
        self.view, self.state, self.table = view, view.state, view.table
        self.keeper = keeper
        self.line, self.listed = view.language.line, view.language.listed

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

    def public(self) -> Page:
        return {"stage": self.stage("setting_up"), "board": [self.row(name) for name in self.table.names]}

    def private(self, name: str, notes: Sequence[Page]) -> Page:
        return {}

    def tags(self, name: str) -> set[str]:
        """What the player is just now, which decides their controls."""
        return set()

    def candidates(self) -> Sequence[str]:
        """The players who may be ticked, when the host asks for several."""
        return self.table.names

    def waits_for(self, name: str) -> bool:
        """Whether the host must prompt afresh if this player's channel changes."""
        return False

    def row(self, name: str, **details: object) -> Page:
        """A player's line of the scoreboard."""
        return {"name": name, "colour": self.colour(name), "phone": name in self.keeper.kept.seats, **details}

    def colour(self, name: str) -> int:
        """One who has left may still be in the last reveal."""
        return [*self.table.names, name].index(name)

    def face(self, card: Card) -> Page:
        parts = self.listed(part.name for part in card.picture)
        return {"answer": card.answer, "picture": outlines(card.picture), "parts": parts}

    def stage(self, key: str, /, **values: Any) -> Page:
        """The page's heading and the line under it. Focus moves there when it changes."""
        return {
            "heading": self.line(f"phones.{key}", **values),
            "note": self.line(f"phones.{key}_note", **values),
        }

    def ending(self, winners: list[str]) -> Page:
        return {"stage": self.stage("over", names=self.listed(winners), count=len(winners)), "over": True}


def pages_of(activity: Activity, keeper: Keeper, viewer: str | None = None) -> Pages[Any]:
    """For one player, or for everyone."""
    table, language = activity.table, activity.language
    if not (isinstance(activity, Game) and activity.spec.view and activity.spec.pages):
        return Pages(View(None, table, language), keeper)
    state, cards = activity.spec.view(activity.state, table, activity.cards, viewer)
    view = View(state, table, language, cards, activity.saved, activity.awaited)
    pages: Pages[Any] = activity.spec.pages(view, keeper)
    return pages
