"""One open page, as the server knows it."""

import asyncio
from base64 import b64encode
from collections import deque
from contextlib import suppress

from voicehost.conversation.pages import Page
from voicehost.phones.links import Link

MOST_BLOCKS = 50  # of the host's sound, about a second: a stalled speaker loses what is older


class Tab:
    def __init__(self, phone: str, link: Link) -> None:
        self.phone, self.link = phone, link
        self._view: Page = {}
        self._own: Page = {}  # what the server itself adds to the game's view
        self._sent: Page = {}
        self._sound: deque[bytes] = deque(maxlen=MOST_BLOCKS)
        self._changed = asyncio.Event()

    def show(self, view: Page) -> None:
        self._view = view
        self._changed.set()

    def tell(self, **values: object) -> None:
        self._own = self._own | values
        self._changed.set()

    def play(self, pcm: bytes) -> None:
        self._sound.append(pcm)
        self._changed.set()

    async def keep_updating(self) -> None:
        """A stalled page holds up only this task, and then gets the latest view, not all that it missed."""
        with suppress(ConnectionError):
            while await self._changed.wait():
                self._changed.clear()
                await self.update()

    async def update(self) -> None:
        view, sent = self._view and self._view | self._own, self._sent
        if changes := {key: view.get(key) for key in (*view, *sent) if view.get(key) != sent.get(key)}:
            self._sent = view
            await self.link.send({"view": changes})
        if pcm := b"".join(self._sound):
            self._sound.clear()
            await self.link.send({"sound": b64encode(pcm).decode()})
