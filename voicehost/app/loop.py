"""The one loop that joins the room, the seats, the host and the disk."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.app.router import route
from voicehost.conversation.host import Host
from voicehost.core.inputs import Fault, Input, Trouble, Utterance
from voicehost.core.records import Output, Remembered
from voicehost.devices.room import Room
from voicehost.devices.seat import Seat
from voicehost.storage.journal import Journal
from voicehost.storage.settings import Settings


class App:
    def __init__(
        self, host: Host, room: Room, seats: Sequence[Seat], journal: Journal, settings: Settings
    ) -> None:
        self.host = host
        self.room = room
        self.seats = seats
        self.journal = journal
        self.settings = settings

    def run(self, opening: list[Output]) -> None:
        """Play until the table quits or the room's script or recording ends."""
        self._deliver(None, opening)
        while not self.host.done and (messages := self.room.receive()) is not None:
            now = self.host.evening.now
            typed = [message for seat in self.seats for message in seat.receive()]
            stamped = (replace(it, start=now, end=now) if isinstance(it, Utterance) else it for it in typed)
            for message in (*stamped, *messages):
                if not self.host.done:
                    self._deliver(message, self.host.handle(message))

    def _deliver(self, message: Input | None, outputs: list[Output]) -> None:
        """Saved first, so that whatever was announced outlives a kill."""
        try:
            self.journal.save(outputs)
            if remembered := [it.preferences for it in outputs if isinstance(it, Remembered)]:
                self.settings.save(remembered[-1])
        except OSError:
            outputs += self.host.handle(Trouble(Fault.SAVING))
        route(message, outputs, self.room, self.seats)
