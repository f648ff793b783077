"""Where to listen. The address is read from this machine's adapters, so nothing is sent to find it."""

import ipaddress
import os
import socket
from collections.abc import Iterable
from contextlib import ExitStack

import ifaddr

LOOPBACK, EVERY = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 7777

# The likeliest home networks first.
_HOMES = [ipaddress.ip_network(it) for it in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vbox", "vmnet", "bridge",
    "tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "hyper-v", "virtualbox", "vmware", "wireguard",
)  # fmt: skip


def best_address(adapters: Iterable[tuple[str, str]]) -> str | None:
    """Of (adapter, address) pairs. Never a public address, nor that of a container's bridge or a tunnel."""
    real = [ipaddress.ip_address(ip) for name, ip in adapters if not name.casefold().startswith(_VIRTUAL)]
    return next((str(ip) for network in _HOMES for ip in real if ip in network), None)


def home_address() -> str | None:
    return best_address(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def listen(addresses: Iterable[str], port: int) -> list[socket.socket]:
    """One port on each address; 0 takes any that is free. Raises OSError."""
    sockets = []
    with ExitStack() as opened:
        for address in addresses:
            listener = opened.enter_context(socket.socket())
            if os.name == "posix":  # lets a resumed host have its port back at once
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((address, port))
            listener.listen()
            port = listener.getsockname()[1]
            sockets.append(listener)
        opened.pop_all()
    return sockets
