"""The two ways in which the host can lead: a picture in shapes, or a path in icons."""

from collections.abc import Callable
from dataclasses import dataclass

from voicehost.conversation.secrets import Strokes
from voicehost.core.calls import in_sound, lines_of
from voicehost.core.card import Card
from voicehost.core.grammar import line
from voicehost.core.pad import numbered, pad
from voicehost.language.pictures.calls import last_stroke
from voicehost.language.pictures.geometry import overview, path_in_shapes, steps

Told = tuple[str, Strokes]


@dataclass(frozen=True)
class Style:
    can_lead: Callable[[Card], bool]
    opening: Callable[[Card], str]
    steps: Callable[[Card], list[Told]]
    so_far: Callable[[Card, int], Told]  # after so many steps
    freehand: bool  # players draw on a blank sheet, not on a pad


def _icons(card: Card) -> list[Told]:
    calls, given = numbered(card.path), []
    for place, (called, cell) in enumerate(calls, 1):
        words, strokes = last_stroke(calls[:place])
        given.append(
            (line("led.icon", number=called, icon=pad().pages[0].icon_at(cell).name, stroke=words), strokes)
        )
    return given


def _drawn(card: Card, count: int) -> Told:
    drawn = lines_of(numbered(card.path)[:count])
    return path_in_shapes(drawn), in_sound(drawn)


PICTURES = Style(
    can_lead=lambda card: bool(card.picture),
    opening=lambda card: overview(card.picture),
    steps=lambda card: [(step, ()) for step in steps(card.picture)],
    so_far=lambda card, count: (" ".join(steps(card.picture)[:count]), ()),
    freehand=True,
)
PATHS = Style(lambda card: bool(card.path), lambda _: "", _icons, _drawn, freehand=False)
