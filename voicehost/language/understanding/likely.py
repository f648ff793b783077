"""Whole lines of play by ear, for the recogniser.

Elsewhere it is taught the parts of a sentence apart, and would as soon hear "tennis" as "ten is".
"""

from collections.abc import Iterator
from itertools import cycle, product

from voicehost.core.meanings import Expect
from voicehost.core.pad import COLUMNS, SIZE, pad
from voicehost.core.text import normal
from voicehost.language.words.numbers import spoken

_CORNERS = 13  # few drawings have more


def likely_lines(listen: Expect) -> Iterator[str]:
    """Each form with every value of its marks. Numbers take turns, since only pairs of words count."""
    rows, numbers = [spoken(row + 1) for row in range(SIZE)], cycle(map(spoken, range(1, _CORNERS + 1)))
    values = {
        "icon": [normal(icon.name) for icon in pad().icons],
        "noise": [normal(noise) for icon in pad().icons for noise in icon.noises],
        "column": list(COLUMNS.lower()),
        "row": rows,
        "far": rows[:-1],
    }
    for entry in listen.language.toml("words/by-ear")["likely"]:
        for form, times in entry["times"].items() if {*entry["contexts"]} <= {*listen.contexts} else ():
            marks = [mark for mark in values if f"{{{mark}}}" in form]
            for filling in [*product(*(values[mark] for mark in marks))] * times:
                yield form.format(number=next(numbers), **dict(zip(marks, filling, strict=True)))
