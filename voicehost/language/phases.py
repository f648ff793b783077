"""What is listened for in the phases that `hear` and the benchmarks measure.

A game adds its names, teams and pile with `dataclasses.replace`.
"""

from voicehost.messages import Listen, Speech

ANSWERING = Listen(("always", "calls", "answering"), Speech.GUESS)
DESCRIBING = Listen(("always", "calls", "describing"), Speech.DESCRIPTION)
RACE = Listen(("always", "overruling", "race"), Speech.RACE)
YES_NO = Listen(("always", "yes-no"))
