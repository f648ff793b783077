"""The server's ports: http, and https beside it where phones can be microphones."""

from collections.abc import Sequence
from socket import socket

from voicehost.phones import network
from voicehost.phones.certificate import Certificate
from voicehost.phones.network import EVERY, LOOPBACK
from voicehost.phones.server import Server


def first_free(addresses: Sequence[str], ports: Sequence[int]) -> list[socket]:
    """Raises the last port's OSError."""
    for port in ports[:-1]:
        try:
            return network.listen(addresses, port)
        except OSError:
            continue
    return network.listen(addresses, ports[-1])


class Ports:
    def __init__(self, server: Server, listeners: Sequence[socket]) -> None:
        self._server = server
        self._certificate: Certificate | None = None
        self._addresses = [it.getsockname()[0] for it in listeners]
        self.http, self.https = self._serve(listeners), 0

    def _serve(self, listeners: Sequence[socket], certificate: Certificate | None = None) -> int:
        port: int = listeners[0].getsockname()[1]
        for listener in listeners:
            self._server.listen(listener, certificate.context if certificate else None)
        return port

    def add_https(self, certificate: Certificate, told: str, before: int) -> None:
        """A browser keeps its leave to use the microphone for one port. Raises OSError."""
        certificate.cover([told, LOOPBACK])
        listeners = first_free(self._addresses, [before or (self.http + 1) % 2**16, 0])
        self._certificate, self.https = certificate, self._serve(listeners, certificate)

    def reach(self, address: str) -> None:
        """Serve on a new address of this machine too. Raises OSError."""
        if address not in self._addresses and EVERY not in self._addresses:
            self._serve(network.listen([address], self.http))
            self._addresses.append(address)
            if self._certificate:
                self._certificate.cover([address])
                self._serve(network.listen([address], self.https), self._certificate)
