"""Serves the page and its sockets, on a thread of its own. The game never waits for it."""

import asyncio
import json
import logging
import math
import socket
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from voicehost.conversation.pages import Page
from voicehost.core.touches import Action, Touched
from voicehost.phones.assets import assets
from voicehost.phones.guards import Door, Pace
from voicehost.phones.network import LOOPBACK
from voicehost.phones.wire import MOST_BYTES, Hello, Move

MOST_PAGES = 40  # twelve players, their spare tabs, and a few displays
MOST_TABS = 4  # of a seated phone that comes to a full table
MOST_WAITING = 1000  # moves that the game has not taken yet
HELLO_WITHIN = 5.0  # seconds
HEARTBEAT = 20.0
FAREWELL = 0.5  # seconds for the last view to get out

_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Older Safari does not count a socket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

# A malformed request is answered with its status, and must not print a traceback among the host's lines.
_QUIET = logging.getLogger(__name__)
_QUIET.disabled = True


@dataclass(eq=False)
class _Page:
    phone: str
    socket: web.WebSocketResponse
    transport: asyncio.Transport | None
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    sent: Page = field(default_factory=dict)


@web.middleware
async def _own_origin_only(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Any other name may be a site that has pointed its own at this address."""
    address, port = request.get_extra_info("sockname", ("", 0))[:2]
    names = [address, "localhost"] if address == LOOPBACK else [address]
    hosts = [f"{name}:{port}" for name in names] + (names if port == 80 else [])
    host = request.headers.get("Host", "")
    if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise web.HTTPForbidden
    return await handler(request)


class Server:
    def __init__(self, sockets: Sequence[socket.socket], code: str) -> None:
        self.inbox: deque[Touched] = deque()
        self._door = Door(code)
        self._assets = assets()
        self._pages: list[_Page] = []  # the oldest first
        self._views: dict[str, Page] = {}
        self._seated: Collection[str] = ()
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._runner: asyncio.Future[web.AppRunner] = self._loop.create_future()
        self._thread = threading.Thread(target=self._run, args=(sockets,), name="phones", daemon=True)
        self._thread.start()

    def publish(self, views: Mapping[str, Page], seated: Collection[str]) -> None:
        """Some phones' whole views. Nothing in them may be changed afterwards."""
        self._loop.call_soon_threadsafe(self._take_views, views, seated)

    def listen_too(self, listener: socket.socket) -> None:
        asyncio.run_coroutine_threadsafe(self._listen(listener), self._loop)

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(4 * FAREWELL)

    def _take_views(self, views: Mapping[str, Page], seated: Collection[str]) -> None:
        self._seated = seated
        for page in self._pages:
            if page.phone in views:
                self._views[page.phone] = views[page.phone]
                page.changed.set()

    def _run(self, sockets: Sequence[socket.socket]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(sockets))

    async def _serve(self, sockets: Sequence[socket.socket]) -> None:
        app = web.Application(middlewares=[_own_origin_only], client_max_size=MOST_BYTES)
        app.router.add_get("/socket", self._socket)
        for route in self._assets:
            app.router.add_get(route, self._file)
        runner = web.AppRunner(
            app, access_log=None, logger=_QUIET, shutdown_timeout=FAREWELL, keepalive_timeout=HEARTBEAT
        )
        await runner.setup()
        self._runner.set_result(runner)
        for listener in sockets:
            await self._listen(listener)
        await self._stopping.wait()
        with suppress(TimeoutError):
            async with asyncio.timeout(FAREWELL):
                await asyncio.gather(*map(self._see_off, self._pages), return_exceptions=True)
        for page in list(self._pages):
            if page.transport:
                page.transport.abort()
        await runner.cleanup()

    async def _listen(self, listener: socket.socket) -> None:
        await web.SockSite(await self._runner, listener).start()

    async def _see_off(self, page: _Page) -> None:
        await self._update(page)
        await page.socket.close(code=WSCloseCode.GOING_AWAY)

    async def _file(self, request: web.Request) -> web.Response:
        body, kind = self._assets[request.path]
        headers = _HEADERS | {"Content-Security-Policy": _POLICY.format(host=request.host)}
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            max_msg_size=MOST_BYTES, heartbeat=HEARTBEAT, compress=False, timeout=FAREWELL
        )
        await socket.prepare(request)
        with suppress(ConnectionError):
            phone = await self._admit(socket, request.remote or "")
            if phone is not None:
                await self._host(_Page(phone, socket, request.transport))
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        return socket

    async def _admit(self, socket: web.WebSocketResponse, address: str) -> str | None:
        try:
            async with asyncio.timeout(HELLO_WITHIN):
                hello = Hello.model_validate_json(await socket.receive_str())
        except (TimeoutError, TypeError, ValidationError):
            return None
        now = time.monotonic()
        if wait := self._door.wait(address, now):
            await socket.send_json({"refused": "wait", "seconds": math.ceil(wait)})
        elif not self._door.opens(address, hello.code, now):
            await socket.send_json({"refused": "code"})
        elif len(self.inbox) >= MOST_WAITING or not self._make_room(hello.phone):
            await socket.send_json({"refused": "full"})
        else:
            return hello.phone
        return None

    def _make_room(self, phone: str) -> bool:
        """A seated phone always gets back in: its own dead sockets may be what fills the table."""
        if len(self._pages) >= MOST_PAGES and phone in self._seated:
            own = [page for page in self._pages if page.phone == phone]
            for page in own[: 1 - MOST_TABS]:
                if page.transport:
                    page.transport.abort()
        return len(self._pages) < MOST_PAGES or phone in self._seated

    async def _host(self, page: _Page) -> None:
        self._pages.append(page)
        self.inbox.append(Touched(page.phone, Action.ARRIVE))
        writer = asyncio.create_task(self._keep_updating(page))
        try:
            await self._read(page)
        finally:
            writer.cancel()
            self._pages.remove(page)
            if all(other.phone != page.phone for other in self._pages):
                self._views.pop(page.phone, None)
                self.inbox.append(Touched(page.phone, Action.DEPART))

    async def _read(self, page: _Page) -> None:
        """Returns when the page goes, or sends too much or what no page of ours would."""
        pace = Pace()
        async for message in page.socket:
            if message.type is not WSMsgType.TEXT or not pace.allows(time.monotonic()):
                return
            try:
                move = Move.model_validate_json(message.data)
            except ValidationError:
                return
            if move.action == "ping":
                await page.socket.send_str("{}")
            elif len(self.inbox) >= MOST_WAITING:
                return  # the page sends it again when it is back
            elif touched := move.by(page.phone):
                self.inbox.append(touched)

    async def _keep_updating(self, page: _Page) -> None:
        """A stalled page holds up only this task, and then gets the latest view, not all that it missed."""
        with suppress(ConnectionError):
            while await page.changed.wait():
                page.changed.clear()
                await self._update(page)

    async def _update(self, page: _Page) -> None:
        view, sent = self._views.get(page.phone), page.sent
        if view is None:
            return
        changes = {key: view.get(key) for key in (*view, *sent) if view.get(key) != sent.get(key)}
        if changes:
            page.sent = view
            await page.socket.send_str(json.dumps({"view": changes}, separators=(",", ":")))
