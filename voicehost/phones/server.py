"""Serves the page and its links, on a thread of its own. The game never waits for it."""

import asyncio
import logging
import math
import secrets
import socket
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from ssl import SSLContext

from aiohttp import WSCloseCode, web
from pydantic import ValidationError

from voicehost.conversation.pages import Page
from voicehost.core.remote import Remote
from voicehost.core.touches import Action, Touched
from voicehost.phones.assets import assets
from voicehost.phones.guards import Allowance, Door, Pace
from voicehost.phones.links import FAREWELL, HEARTBEAT, Link, PostLink, SocketLink
from voicehost.phones.microphones import Microphones
from voicehost.phones.network import LOOPBACK
from voicehost.phones.tabs import Tab
from voicehost.phones.wire import MESSAGE, MOST_BYTES, TABLE, Heard, Hello, Move, Switched

MOST_PAGES = 40  # twelve players, their spare tabs, and a few displays
MOST_TABS = 4  # of a seated phone that comes to a full table
MOST_WAITING = 1000  # moves that the game has not taken yet
HELLO_WITHIN = 5.0  # seconds

_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Older Safari does not count a socket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

# A malformed request is answered with its status, and must not print a traceback among the host's lines.
_QUIET = logging.getLogger(__name__)
_QUIET.disabled = True


@web.middleware
async def _own_origin_only(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Any other name may be a site that has pointed its own at this address."""
    address, port = request.get_extra_info("sockname", ("", 0))[:2]
    names = [address, "localhost"] if address == LOOPBACK else [address]
    hosts = [f"{name}:{port}" for name in names] + (names if port == (443 if request.secure else 80) else [])
    host = request.headers.get("Host", "")
    origin = f"{request.scheme}://{host}"
    if host not in hosts or request.headers.get("Origin", origin) != origin:
        raise web.HTTPForbidden
    return await handler(request)


class Server:
    def __init__(self, code: str, remote: Remote | None) -> None:
        self.inbox: deque[Touched] = deque()
        self._door = Door(code)
        self._assets = assets()
        self._microphones = Microphones(remote)
        self._tabs: list[Tab] = []  # the oldest first
        self._posting: dict[str, PostLink] = {}
        self._names: Mapping[str, str] = {}
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._runner: asyncio.Future[web.AppRunner] = self._loop.create_future()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def publish(self, views: Mapping[str, Page], names: Mapping[str, str]) -> None:
        """Some phones' whole views, and each seated phone's player. Nothing in them may change afterwards."""
        self._loop.call_soon_threadsafe(self._take_views, views, names)

    def listen(self, listener: socket.socket, tls: SSLContext | None = None) -> None:
        asyncio.run_coroutine_threadsafe(self._listen(listener, tls), self._loop)

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(4 * FAREWELL)

    def _take_views(self, views: Mapping[str, Page], names: Mapping[str, str]) -> None:
        self._names = names
        self._microphones.reseat(names)
        for tab in self._tabs:
            if tab.phone in views:
                tab.show(views[tab.phone])

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[_own_origin_only], client_max_size=MOST_BYTES)
        app.router.add_get("/socket", self._socket)
        app.router.add_post("/stream", self._stream)
        app.router.add_post("/stream/{id}", self._posted)
        for route in self._assets:
            app.router.add_get(route, self._file)
        runner = web.AppRunner(
            app, access_log=None, logger=_QUIET, shutdown_timeout=FAREWELL, keepalive_timeout=HEARTBEAT
        )
        await runner.setup()
        self._runner.set_result(runner)
        await self._stopping.wait()
        with suppress(TimeoutError):
            async with asyncio.timeout(FAREWELL):
                await asyncio.gather(*map(self._see_off, self._tabs), return_exceptions=True)
        for tab in list(self._tabs):
            tab.link.abort()
        await runner.cleanup()

    async def _listen(self, listener: socket.socket, tls: SSLContext | None) -> None:
        await web.SockSite(await self._runner, listener, ssl_context=tls).start()

    async def _see_off(self, tab: Tab) -> None:
        self._microphones.close(tab)
        await tab.update()
        await tab.link.close(WSCloseCode.GOING_AWAY)

    async def _file(self, request: web.Request) -> web.Response:
        body, kind = self._assets[request.path]
        headers = _HEADERS | {"Content-Security-Policy": _POLICY.format(host=request.host)}
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        return await self._linked(request, SocketLink(request))

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        link, key = PostLink(request), secrets.token_hex(16)
        link.response.headers["Location"] = f"/stream/{key}"
        link.post(await asyncio.wait_for(request.read(), HELLO_WITHIN))
        self._posting[key] = link
        try:
            return await self._linked(request, link)
        finally:
            del self._posting[key]

    async def _posted(self, request: web.Request) -> web.Response:
        if (link := self._posting.get(request.match_info["id"])) is None:
            raise web.HTTPNotFound
        link.post(await asyncio.wait_for(request.read(), HEARTBEAT))
        return web.Response(status=204)

    async def _linked(self, request: web.Request, link: Link) -> web.StreamResponse:
        await link.response.prepare(request)
        with suppress(ConnectionError):
            if (phone := await self._admit(link)) is not None:
                await self._host(Tab(phone, link))
            await link.close(WSCloseCode.POLICY_VIOLATION)
        return link.response

    async def _admit(self, link: Link) -> str | None:
        try:
            async with asyncio.timeout(HELLO_WITHIN):
                hello = Hello.model_validate_json(await link.receive() or "")
        except (TimeoutError, ValidationError):
            return None
        now = time.monotonic()
        if wait := self._door.wait(link.address, now):
            await link.send({"refused": "wait", "seconds": math.ceil(wait)})
        elif not self._door.opens(link.address, hello.code, now):
            await link.send({"refused": "code"})
        elif len(self.inbox) >= MOST_WAITING or not self._make_room(hello.phone):
            await link.send({"refused": "full"})
        else:
            return hello.phone
        return None

    def _make_room(self, phone: str) -> bool:
        """A seated phone always gets back in: its own dead links may be what fills the table."""
        if len(self._tabs) >= MOST_PAGES and phone in self._names:
            for tab in [it for it in self._tabs if it.phone == phone][: 1 - MOST_TABS]:
                tab.link.abort()
        return len(self._tabs) < MOST_PAGES or phone in self._names

    async def _host(self, tab: Tab) -> None:
        self._tabs.append(tab)
        self.inbox.append(Touched(tab.phone, Action.ARRIVE))
        writer = asyncio.create_task(tab.keep_updating())
        try:
            await self._read(tab)
        finally:
            writer.cancel()
            self._microphones.close(tab)
            self._tabs.remove(tab)
            if all(other.phone != tab.phone for other in self._tabs):
                self.inbox.append(Touched(tab.phone, Action.DEPART))

    async def _read(self, tab: Tab) -> None:
        """Returns when the page goes, or sends too much or what no page of ours would."""
        pace, allowance = Pace(), Allowance(time.monotonic())
        while text := await tab.link.receive():
            try:
                message = MESSAGE.validate_json(text)
            except ValidationError:
                return
            if isinstance(message, Heard):
                if not allowance.allows(len(message.pcm), time.monotonic()):
                    return
                self._microphones.feed(tab, message)
            elif not pace.allows(time.monotonic()) or len(self.inbox) >= MOST_WAITING:
                return  # a page sends its work again when it is back
            else:
                await self._take(tab, message)

    async def _take(self, tab: Tab, message: Move | Switched) -> None:
        if isinstance(message, Switched):
            if self._microphones.switch(tab, message) and tab.phone == TABLE:
                self.inbox.append(Touched(TABLE, Action.LEND))
        elif message.action == "ping":
            await tab.link.send({})
        elif touched := message.by(tab.phone):
            self.inbox.append(touched)
