"""Joins pages to the room's sound: a seat's microphone, and a table display's microphone and speaker."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import count

from voicehost.core.inputs import Medium, Source
from voicehost.core.remote import Remote
from voicehost.core.samples import Samples, from_pcm, to_pcm
from voicehost.phones.tabs import Tab
from voicehost.phones.wire import TABLE, Heard, Switched


class Microphones:
    """Used on the server's thread. Sound only passes through: none is kept, and none goes to another page."""

    def __init__(self, remote: Remote | None) -> None:
        self._remote = remote
        self._names: Mapping[str, str] = {}
        self._open: dict[Tab, tuple[Source, Switched]] = {}
        self._numbers = count(1)

    def switch(self, tab: Tab, switched: Switched) -> bool:
        """Whether it is now on. A phone has one microphone, and so has the table: the newest tab's."""
        self.close(tab)
        if not switched.rate:
            return False
        for other in [it for it in self._open if it.phone == tab.phone]:
            self.close(other)
        # Each has a new id, since its clock starts again.
        self._connect(tab, Source(f"phone {next(self._numbers)}", Medium.SPOKEN), switched)
        if self._remote and tab in self._open and tab.phone == TABLE:
            self._remote.play_through(partial(_play, asyncio.get_running_loop(), tab))
        return tab in self._open

    def _connect(self, tab: Tab, source: Source, switched: Switched) -> None:
        source = replace(source, owner=self._names.get(tab.phone))
        allowed = source.owner is not None or tab.phone == TABLE
        if on := bool(allowed and self._remote and self._remote.add(source, switched.rate)):
            self._open[tab] = source, switched
        else:
            self.close(tab)
        tab.tell(microphone={"on": on, "turn": switched.turn})

    def reseat(self, names: Mapping[str, str]) -> None:
        self._names = names
        for tab, (source, switched) in list(self._open.items()):
            if names.get(tab.phone) != source.owner:
                self._connect(tab, source, switched)

    def feed(self, tab: Tab, heard: Heard) -> None:
        if self._remote and tab in self._open:
            self._remote.feed(self._open[tab][0].id, heard.time, from_pcm(heard.pcm)[:, 0])

    def close(self, tab: Tab) -> None:
        if self._remote and tab in self._open:
            source, switched = self._open.pop(tab)
            self._remote.remove(source.id)
            tab.tell(microphone={"on": False, "turn": switched.turn})
            if tab.phone == TABLE:
                self._remote.play_through(None)


def _play(loop: asyncio.AbstractEventLoop, tab: Tab, samples: Samples) -> None:
    loop.call_soon_threadsafe(tab.play, to_pcm(samples))
