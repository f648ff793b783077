"""Sends each output to its audience. A secret reaches only the place that serves its channel."""

from collections.abc import Collection, Sequence

from voicehost.core.equipment import Channel
from voicehost.core.inputs import Input
from voicehost.core.outputs import Secret, Sound
from voicehost.core.records import Output, Record
from voicehost.devices.room import Room
from voicehost.devices.seat import Seat

_IN_SOUND = (Channel.WHISPER, Channel.EARPIECE)


def _for(channels: Collection[Channel], outputs: Sequence[Output]) -> list[Output]:
    """Records hold the cards, so they go to the disk alone."""
    shown = (it for it in outputs if not isinstance(it, Record))
    return [it for it in shown if not isinstance(it, Secret) or it.channel in channels]


def route(message: Input | None, outputs: Sequence[Output], room: Room, seats: Sequence[Seat]) -> None:
    for output in _for(_IN_SOUND, outputs):
        if isinstance(output, Sound):
            room.send(output)
    for seat in seats:
        seat.show(message, _for(seat.channels, outputs))
