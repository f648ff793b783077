"""What the game loop needs of a place where players read and type."""

from collections.abc import Sequence
from typing import Protocol

from voicehost.core.equipment import Channel
from voicehost.core.inputs import Input
from voicehost.core.records import Output


class Seat(Protocol):
    @property
    def channels(self) -> tuple[Channel, ...]:
        """Those whose secrets it may be shown."""

    def receive(self) -> list[Input]:
        """What its players did since the last call. Never waits."""

    def show(self, message: Input | None, outputs: Sequence[Output]) -> None:
        """Take what it may of the host's reply to `message`, which is already saved. Never waits."""

    def close(self) -> None: ...
