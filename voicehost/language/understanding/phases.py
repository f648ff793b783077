"""What is listened for in the phases that `hear` and the benchmarks measure.

A game adds its names, teams and pile with `dataclasses.replace`.
"""

from voicehost.core.meanings import Expect, Speech

ANSWERING = Expect(("always", "calls", "answering"), Speech.GUESS)
DESCRIBING = Expect(("always", "calls", "describing"), Speech.DESCRIPTION)
RACE = Expect(("always", "overruling", "race"), Speech.RACE)
YES_NO = Expect(("always", "yes-no"))
