"""The two ways in which a page and the host trade messages. Some iPhones refuse a socket over our https."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping

from aiohttp import WSCloseCode, WSMsgType, web

from voicehost.phones.wire import MOST_BYTES

HEARTBEAT = 20.0  # seconds
FAREWELL = 0.5  # seconds for the last view to get out
MOST_QUEUED = 200  # posted messages that have not been read yet


class Link(ABC):
    response: web.StreamResponse

    def __init__(self, request: web.Request) -> None:
        self.address = request.remote or ""
        self._transport = request.transport

    @abstractmethod
    async def receive(self) -> str | bytes | None:
        """None once the page has gone, or has sent what no page of ours would."""

    @abstractmethod
    async def _write(self, text: str) -> None: ...

    @abstractmethod
    async def close(self, code: WSCloseCode) -> None: ...

    async def send(self, message: Mapping[str, object]) -> None:
        await self._write(json.dumps(message, separators=(",", ":")))

    def abort(self) -> None:
        if self._transport:
            self._transport.abort()


class SocketLink(Link):
    response: web.WebSocketResponse

    def __init__(self, request: web.Request) -> None:
        super().__init__(request)
        self.response = web.WebSocketResponse(
            max_msg_size=MOST_BYTES, heartbeat=HEARTBEAT, compress=False, timeout=FAREWELL
        )

    async def receive(self) -> str | None:
        message = await self.response.receive()
        return message.data if message.type is WSMsgType.TEXT else None

    async def _write(self, text: str) -> None:
        await self.response.send_str(text)

    async def close(self, code: WSCloseCode) -> None:
        await self.response.close(code=code)


class PostLink(Link):
    """One response that never ends, a message to a line. The page posts its own lines apart."""

    def __init__(self, request: web.Request) -> None:
        super().__init__(request)
        self.response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "Cache-Control": "no-store"}
        )
        self._posted: asyncio.Queue[bytes | None] = asyncio.Queue()

    def post(self, body: bytes) -> None:
        lines = body.split(b"\n")
        if self._posted.qsize() + len(lines) > MOST_QUEUED:
            self.abort()
        else:
            for line in lines:
                self._posted.put_nowait(line)

    async def receive(self) -> bytes | None:
        try:
            return await asyncio.wait_for(self._posted.get(), HEARTBEAT)
        except TimeoutError:
            return None

    async def _write(self, text: str) -> None:
        await self.response.write(f"{text}\n".encode())

    async def close(self, code: WSCloseCode) -> None:
        self._posted.put_nowait(None)

    def abort(self) -> None:
        super().abort()
        self._posted.put_nowait(None)
