"""A pad on a phone: how it is shown, and what a touch does to a Guesser's copy."""

from collections.abc import Sequence
from functools import lru_cache

from voicehost.conversation.pages import Page
from voicehost.conversation.secrets import Strokes
from voicehost.core.calls import Calls, in_sound, is_icon_number, lines_of
from voicehost.core.card import Cell
from voicehost.core.grammar import line
from voicehost.core.inputs import Action, Touched
from voicehost.core.pad import pad
from voicehost.language.pictures.calls import last_stroke
from voicehost.language.pictures.geometry import path_in_shapes

MOST_CALLS = 150
MOST_NUMBER = 999

Told = tuple[str, Strokes]


def shown(page: int, calls: Calls) -> Page:
    return {"page": page, "calls": calls, "lines": lines_of(calls)}


@lru_cache(maxsize=32)
def in_shapes(calls: Calls) -> str:
    """A drawing's text for those who cannot see it."""
    return path_in_shapes(lines_of(calls)) if calls else line("by-ear.empty_path")


def following(numbers: Sequence[int]) -> int:
    """The next new number on the newest line."""
    return max(numbers, default=0) + 1


def offered(calls: Calls, said: Sequence[int]) -> int:
    """The number for a Guesser's next new icon. One who has fallen behind catches up in order."""
    number = following([number for number, _ in calls])
    return next((it for it in said if it >= number), number)


def about_icon(page: int, cell: Cell) -> Told:
    icon, (column, row) = pad().pages[page - 1].icon_at(cell), cell
    text = line("by-ear.icon_is", icon=icon.name, noise=icon.noises[0], column=column + 1, row=row + 1)
    return text, in_sound(((cell,),))


def about_change(page: int, calls: Calls, touched: Touched) -> Told:
    """The drawing's newest stroke, in words and in sound."""
    if not calls:
        return line("by-ear.empty_path"), ()
    tapped = touched.action is Action.TAP
    upto = max(place for place, (_, cell) in enumerate(calls, 1) if cell == touched.cell or not tapped)
    (number, cell), (words, strokes) = calls[upto - 1], last_stroke(calls[:upto])
    text = line("by-ear.placed", number=number, icon=pad().pages[page - 1].icon_at(cell).name, stroke=words)
    return (text, strokes) if tapped else (line("by-ear.taken_back", last=text), ())


def copied(calls: Calls, touched: Touched) -> Calls:
    """A tap on a numbered icon is a return to it (D8), unless it starts a new line (D5)."""
    if touched.action is Action.RUB_OUT:
        return calls[:-1]
    if touched.action is Action.CLEAR:
        return ()
    numbers, cell = [number for number, _ in calls], touched.cell
    number = touched.number or following(numbers)
    new_line = number // 100 > max(numbers, default=0) // 100
    if touched.action is not Action.TAP or len(calls) >= MOST_CALLS:
        return calls
    if (known := [called for called, at in calls if at == cell]) and not new_line:
        return calls if calls[-1][1] == cell else (*calls, (known[0], cell))
    if not is_icon_number(number) or number > MOST_NUMBER:
        return calls
    if number in numbers:
        return tuple((called, cell if called == number else at) for called, at in calls)  # a correction
    return (*calls, (number, cell))
