"""What the game loop needs of a room."""

from typing import Protocol

from voicehost.core.inputs import Input
from voicehost.core.outputs import Sound


class Room(Protocol):
    def receive(self) -> list[Input] | None:
        """What happened next, ending with a Tick; None once a script or recording has ended.

        A live room returns within a few tens of milliseconds.
        """

    def send(self, sound: Sound) -> None: ...

    def close(self, *, finish: bool) -> None:
        """Let go of everything; with `finish`, first play out what is queued."""
