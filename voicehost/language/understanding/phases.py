"""What is listened for in the phases that `hear` and the benchmarks measure.

A game adds its names, teams and pile with `dataclasses.replace`.
"""

from voicehost.core.meanings import Expect, Speech

_LISTEN_UP = ("always", "disputes", "seats", "order", "evening", "cutting-short", "calls")
_DRAW_THE_LINE = ("always", "disputes", "seats", "order", "teams", "evening", "cutting-short", "overruling")

ANSWERING = Expect((*_LISTEN_UP, "answering"), Speech.GUESS)
DESCRIBING = Expect((*_LISTEN_UP, "describing"), Speech.DESCRIPTION)
RACE = Expect((*_DRAW_THE_LINE, "race"), Speech.RACE)
YES_NO = Expect(("always", "disputes", "seats", "order", "evening", "cutting-short", "yes-no"))
