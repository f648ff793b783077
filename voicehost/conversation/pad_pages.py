"""A pad on a phone: how it is shown, and what a touch does to a Guesser's copy."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from voicehost.conversation.pad_by_ear import icon_is
from voicehost.conversation.pages import Page
from voicehost.conversation.secrets import Strokes
from voicehost.core.calls import Calls, Move, is_icon_number, lines_of, move_to, placed
from voicehost.core.card import Cell
from voicehost.core.grammar import ENGLISH, line
from voicehost.core.pad import pad
from voicehost.core.touches import Action, Touched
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


def _unanswered(calls: Calls, said: Sequence[int]) -> list[int]:
    """The numbers that were called after those on the pad. One said twice running is one call."""
    numbers, place = [number for number, _ in groupby(said)], 0
    for number, _ in calls:
        if number in numbers[place:]:
            place = numbers.index(number, place) + 1
    return numbers[place:]


def offered(calls: Calls, said: Sequence[int]) -> int:
    """The number that a Guesser's next tap is expected to answer."""
    return next(iter(_unanswered(calls, said)), following([number for number, _ in calls]))


def _answered_by(cell: Cell, calls: Calls, said: Sequence[int]) -> int:
    """The earliest call that this icon can be, so a Guesser who has fallen behind catches up in order."""
    numbers, own = [number for number, _ in calls], [number for number, at in calls if at == cell]
    for place, number in enumerate(_unanswered(calls, said)):
        starts_line = place == 0 and move_to(number, numbers) is Move.NEW_LINE
        if number in own or starts_line or not (own or number in numbers):
            return number
    return own[0] if own else following(numbers)


def about_icon(page: int, cell: Cell) -> Told:
    return icon_is(ENGLISH, pad().pages[page - 1], cell)


def about_change(page: int, calls: Calls, touched: Touched) -> Told:
    """The drawing's newest stroke, in words and in sound."""
    if not calls:
        return line("by-ear.empty_path"), ()
    tapped = touched.action is Action.TAP
    upto = max(place for place, (_, cell) in enumerate(calls, 1) if cell == touched.cell or not tapped)
    (number, cell), (words, strokes) = calls[upto - 1], last_stroke(calls[:upto])
    text = line("by-ear.placed", number=number, icon=pad().pages[page - 1].icon_at(cell).name, stroke=words)
    return (text, strokes) if tapped else (line("by-ear.taken_back", last=text), ())


def copied(calls: Calls, touched: Touched, said: Sequence[int]) -> Calls:
    """A tap on a numbered icon is a return to it (D8), unless it starts a new line (D5).

    The number is worked out here and not on the page, which may be several taps behind.
    """
    if touched.action is Action.RUB_OUT:
        return calls[:-1]
    if touched.action is Action.CLEAR:
        return ()
    if touched.action is not Action.TAP or len(calls) >= MOST_CALLS:
        return calls
    numbers, cell = [number for number, _ in calls], touched.cell
    number = touched.number or _answered_by(cell, calls, said)
    own = [called for called, at in calls if at == cell]
    if own and move_to(number, numbers) is not Move.NEW_LINE:
        return calls if calls[-1][1] == cell else (*calls, (number if number in own else own[0], cell))
    if not is_icon_number(number) or number > MOST_NUMBER:
        return calls
    if number in numbers:
        return tuple((called, cell if called == number else at) for called, at in calls)  # a correction
    return placed(calls, number, cell)
