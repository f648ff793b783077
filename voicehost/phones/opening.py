"""Starts serving phones."""

import ipaddress
import secrets
import socket
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from voicehost.core.grammar import line
from voicehost.core.kept import Kept
from voicehost.core.problem import Problem
from voicehost.core.remote import Remote
from voicehost.phones import network
from voicehost.phones.certificate import Certificate
from voicehost.phones.network import EVERY, LOOPBACK, USUAL_PORT
from voicehost.phones.phones import Address
from voicehost.phones.ports import Ports, first_free
from voicehost.phones.seat import PhoneSeat
from voicehost.phones.server import Server
from voicehost.phones.store import Store

Announce = Callable[[str], None]


def _addresses(asked: str | None, announce: Announce) -> tuple[str, list[str]]:
    """The address to tell players, and those to listen on."""
    if asked is not None:
        try:
            ipaddress.IPv4Address(asked)
        except ValueError:
            raise Problem("phones.bad_address", address=asked) from None
        if asked != EVERY:
            return asked, [asked]
    found = network.home_address()
    if found is None:
        announce(line("phones.no_network"))
    return found or LOOPBACK, [asked] if asked else [*filter(None, [found]), LOOPBACK]


def _listen(addresses: list[str], asked: int | None, before: int) -> list[socket.socket]:
    if asked is not None and not 0 <= asked < 2**16:
        raise Problem("phones.bad_port", port=asked)
    try:
        return first_free(addresses, [before or USUAL_PORT, 0] if asked is None else [asked])
    except OSError as error:
        address = Address(addresses[0], asked or USUAL_PORT)
        raise Problem("phones.cannot_serve", address=address, cause=error.strerror) from None


def serve_phones(
    home: Path,
    announce: Announce,
    *,
    address: str | None = None,
    port: int | None = None,
    resumed: bool = False,
    remote: Remote | None = None,
    spare: bool = False,
) -> PhoneSeat:
    """A `resumed` host keeps the last one's code, port, seats and drawings.

    With a `remote`, phones can be microphones, and a table display can be a `spare` speaker too.
    """
    told, addresses = _addresses(address, announce)
    store = Store(home)
    kept = store.kept if resumed and store.kept else Kept(f"{secrets.randbelow(10**6):06}")
    try:
        sockets = _listen(addresses, port, kept.port)
    except Problem:
        store.close()
        raise
    bound = sockets[0].getsockname()[1]
    if resumed and store.notice:
        announce(store.notice)
    if kept.port not in (0, bound):
        # A browser keeps its token for one address and port, so no seat could be claimed with it.
        announce(line("phones.port_moved", port=kept.port))
        kept = replace(kept, seats={})
    server = Server(kept.code, remote)
    ports = Ports(server, sockets)
    if remote:
        try:
            ports.add_https(Certificate(home), told, kept.https_port)
        except OSError as error:
            announce(line("phones.no_https", folder=home, cause=error.strerror))
    kept = replace(kept, port=bound, https_port=ports.https)
    return PhoneSeat(server, ports, store, kept, Address(told, bound), roaming=address is None, spare=spare)
