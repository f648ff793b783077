"""The two ways in which the host can lead: a picture in shapes, or a path in icons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from voicehost.conversation import picture_by_ear
from voicehost.conversation.pad_by_ear import Told
from voicehost.core.calls import in_sound, lines_of
from voicehost.core.card import Card
from voicehost.core.grammar import line
from voicehost.core.pad import numbered, pad
from voicehost.language.pictures.calls import last_stroke
from voicehost.language.pictures.cells import cell_aloud
from voicehost.language.pictures.paths import drawing_in_shapes


@dataclass(frozen=True)
class Style:
    can_lead: Callable[[Card], bool]
    opening: Callable[[Card], str]
    steps: Callable[[Card], list[Told]]
    so_far: Callable[[Card, int], Told]  # after so many steps
    freehand: bool  # players draw on a blank sheet, not on a pad
    exactly: "Style | None" = None  # the same for a pencil

    def told(self, exact: bool) -> "Style":
        return self.exactly if exact and self.exactly else self


def _icons(card: Card) -> list[Told]:
    calls, given = numbered(card.path), []
    for place, (called, cell) in enumerate(calls, 1):
        words, strokes = last_stroke(calls[:place])
        key = "led.icon" if lines_of(calls[:place])[-1][1:] else "led.first_icon"
        icon = pad().pages[0].icon_at(cell).name
        given.append((line(key, number=called, icon=icon, stroke=words, cell=cell_aloud(cell)), strokes))
    return given


def _drawn(card: Card, count: int) -> Told:
    drawn = lines_of(numbered(card.path)[:count])
    return drawing_in_shapes(drawn, card), in_sound(drawn)


def _pictures(*, exact: bool) -> Style:
    opening, steps = partial(picture_by_ear.opening, exact=exact), partial(picture_by_ear.steps, exact=exact)
    return Style(
        can_lead=lambda card: bool(card.picture),
        opening=opening,
        steps=lambda card: [(step, ()) for step in steps(card)],
        so_far=lambda card, count: (" ".join([opening(card), *steps(card)[:count]]), ()),
        freehand=True,
        exactly=None if exact else _pictures(exact=True),
    )


PICTURES = _pictures(exact=False)
PATHS = Style(lambda card: bool(card.path), lambda _: "", _icons, _drawn, freehand=False)
