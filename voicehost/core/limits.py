"""Numbers with limits, which are checked wherever one is read from a file."""

from typing import Annotated

from annotated_types import Ge, Gt, Interval

PAD_SIZE = 7

Count = Annotated[int, Ge(0)]
Seconds = Annotated[float, Ge(0)]
IconNumber = Annotated[int, Gt(0)]
OnPad = Annotated[int, Interval(ge=0, lt=PAD_SIZE)]
