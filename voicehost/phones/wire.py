"""What a page may send, and how much of it."""

import hashlib
from base64 import b64decode
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from voicehost.core.kept import MOST_STROKES
from voicehost.core.pad import SIZE
from voicehost.core.touches import Action, Touched

MOST_BYTES = 64 * 1024
MOST_A_SECOND = 30
SOUND_A_SECOND = 250_000  # bytes; a microphone at 96 kHz gives 192,000
SOUND_AT_ONCE = 1_000_000  # after a stall
SMALLEST_BLOCK = 2500  # each counts as at least this, so there are at most 100 a second
TABLE = ""  # in place of a phone's name, for a table display

Stroke = Annotated[str, Field(pattern=r"^[0-9]{1,3},[0-9]{1,3}( [0-9]{1,3},[0-9]{1,3})*$")]
Place = Annotated[int, Field(ge=0, lt=SIZE)]


class Hello(BaseModel):
    model_config = ConfigDict(strict=True)

    code: str = Field(max_length=40)
    token: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")] | None = None  # a table display has none

    @property
    def phone(self) -> str:
        """Only this digest is kept, so the file of seats opens none."""
        return hashlib.sha256(self.token.encode()).hexdigest() if self.token else TABLE


class Move(BaseModel):
    model_config = ConfigDict(strict=True)

    action: Action | Literal["ping"]
    text: str = ""
    words: str = Field("", max_length=200)
    sheet: str = Field("", max_length=80)
    number: int = Field(0, ge=0, le=9999)
    cell: tuple[Place, Place] = (0, 0)
    strokes: tuple[Stroke, ...] = Field((), max_length=MOST_STROKES)
    seen: int | None = None
    tab: str = Field("", max_length=16)
    serial: int = Field(0, ge=0, lt=2**31)

    def by(self, phone: str) -> Touched | None:
        """Only the server says who has come and gone, and a table display only watches."""
        if not isinstance(self.action, Action) or self.action in (Action.ARRIVE, Action.DEPART, Action.LEND):
            return None
        return None if phone == TABLE else Touched(phone, **dict(self))


class Switched(BaseModel):
    model_config = ConfigDict(strict=True)

    action: Literal["microphone"]
    rate: int  # 0 turns it off
    turn: int = Field(0, ge=0, lt=2**31)


def _samples(base64: bytes) -> bytes:
    pcm = b64decode(base64, validate=True)
    if not pcm or len(pcm) % 2:
        raise ValueError("not 16-bit samples")
    return pcm


class Heard(BaseModel):
    action: Literal["sound"]
    time: float = Field(allow_inf_nan=False)  # of the first sample, in seconds on the page's own clock
    pcm: Annotated[bytes, AfterValidator(_samples)] = Field(repr=False)


MESSAGE: TypeAdapter[Heard | Switched | Move] = TypeAdapter(
    Annotated[Heard | Switched | Move, Field(union_mode="left_to_right")]
)
