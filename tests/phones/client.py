"""A phone without a browser, for what no page would do."""

import json
import secrets
from contextlib import asynccontextmanager

import aiohttp

from tests.phones.hosted import PATIENCE


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.view = {}

    async def send(self, action, **details):
        await self.socket.send_json({"action": action, "sheet": self.view.get("sheet") or "", **details})

    async def receive(self):
        """The next message, or None once the server has closed the socket."""
        message = await self.socket.receive(PATIENCE)
        if message.type is not aiohttp.WSMsgType.TEXT:
            return None
        data = json.loads(message.data)
        self.view |= data.get("view", {})
        return data

    async def until(self, holds):
        while not holds(self.view):
            assert await self.receive() is not None, "the socket was closed"

    async def sit(self, name):
        await self.send("sit", text=name)
        await self.until(lambda view: view.get("me"))

    async def closed(self):
        while await self.receive() is not None:
            pass
        return self.socket.close_code


@asynccontextmanager
async def connected(url, *, table=False, token=None, **details):
    """`url` is the one in the QR code."""
    page, code = url.split("#")
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{page}socket", **details) as socket:
        await socket.send_json({"code": code, "token": None if table else token or secrets.token_hex(16)})
        yield Client(socket)
