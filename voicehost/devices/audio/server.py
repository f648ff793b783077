"""The desktop's sound server, PulseAudio or PipeWire, through libpulse.

PortAudio shows the whole server as one device. It cannot list the server's outputs, nor forbid the
server to move a stream when its output is unplugged, which would send a secret to the loudspeaker.
"""

import ctypes
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32
from ctypes import c_uint64 as c_u64
from ctypes import c_void_p as pointer
from dataclasses import dataclass, replace
from typing import Any

_CONTEXT_READY, _CONTEXT_FAILED = 4, 5
_STREAM_READY, _STREAM_FAILED = 2, 3
_NO_AUTOSPAWN = 0x1
_DONT_MOVE, _ADJUST_LATENCY = 0x200, 0x2000
_S16LE = 3
_ANY = 0xFFFFFFFF
_GROUP = "node.link-group"
PLACEHOLDER = "auto_null"  # the output that a server makes up when it has none


class _Format(Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", c_uint8))


class _PerChannel(Structure):
    _fields_ = (("channels", c_uint8), ("values", c_uint32 * 32))


class _DeviceInfo(Structure):  # pa_sink_info and pa_source_info are laid out alike
    _fields_ = (
        *(("name", c_char_p), ("index", c_uint32), ("description", c_char_p), ("format", _Format)),
        *(("map", _PerChannel), ("module", c_uint32), ("volume", _PerChannel), ("mute", c_int)),
        *(("monitor", c_uint32), ("monitor_name", c_char_p), ("latency", c_u64), ("driver", c_char_p)),
        *(("flags", c_int), ("properties", pointer), ("asked_latency", c_u64), ("base_volume", c_uint32)),
        *(("state", c_int), ("steps", c_uint32), ("card", c_uint32), ("port_count", c_uint32)),
        *(("ports", pointer), ("port", POINTER(c_char_p))),
    )


class _StreamInfo(Structure):  # pa_sink_input_info
    _fields_ = (
        *(("index", c_uint32), ("name", c_char_p), ("module", c_uint32), ("client", c_uint32)),
        *(("sink", c_uint32), ("format", _Format), ("map", _PerChannel), ("volume", _PerChannel)),
        *(("latencies", c_u64 * 2), ("resampler", c_char_p), ("driver", c_char_p), ("mute", c_int)),
        ("properties", pointer),
    )


class _ServerInfo(Structure):
    _fields_ = (("about", c_char_p * 4), ("format", _Format), ("sink", c_char_p), ("source", c_char_p))


_OnDevice = CFUNCTYPE(None, pointer, POINTER(_DeviceInfo), c_int, pointer)
_OnStream = CFUNCTYPE(None, pointer, POINTER(_StreamInfo), c_int, pointer)
_OnServer = CFUNCTYPE(None, pointer, POINTER(_ServerInfo), pointer)
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "mainloop_new": (pointer,),
    "mainloop_free": (None, pointer),
    "mainloop_get_api": (pointer, pointer),
    "mainloop_iterate": (c_int, pointer, c_int, pointer),
    "context_new": (pointer, pointer, c_char_p),
    "context_connect": (c_int, pointer, c_char_p, c_int, pointer),
    "context_get_state": (c_int, pointer),
    "context_disconnect": (None, pointer),
    "context_unref": (None, pointer),
    "context_get_server_info": (pointer, pointer, _OnServer, pointer),
    "context_get_sink_info_list": (pointer, pointer, _OnDevice, pointer),
    "context_get_source_info_list": (pointer, pointer, _OnDevice, pointer),
    "context_get_sink_input_info_list": (pointer, pointer, _OnStream, pointer),
    "operation_get_state": (c_int, pointer),
    "operation_unref": (None, pointer),
    "proplist_gets": (c_char_p, pointer, c_char_p),
    "stream_new": (pointer, pointer, c_char_p, pointer, pointer),
    "stream_connect_playback": (c_int, pointer, c_char_p, pointer, c_int, pointer, pointer),
    "stream_get_state": (c_int, pointer),
    "stream_get_device_name": (c_char_p, pointer),
    "stream_writable_size": (c_size_t, pointer),
    "stream_write": (c_int, pointer, c_char_p, c_size_t, pointer, ctypes.c_int64, c_int),
}


@dataclass(frozen=True)
class Endpoint:
    """One of the server's outputs or inputs."""

    name: str
    description: str
    index: int  # new each time that it is plugged in
    channels: int
    port: str  # a laptop's headphones and loudspeakers are two ports of one output
    virtual: bool  # passes its sound on to other outputs
    masters: tuple[str, ...]  # those outputs, where the server tells
    group: str = ""  # PipeWire's name for it together with the streams that pass its sound on
    bluetooth: bool = False


def _text(value: bytes | None) -> str:
    return (value or b"").decode(errors="replace")


class Server:
    """A connection. Everything raises OSError if there is no server, or no longer one."""

    def __init__(self) -> None:
        self._pa = pa = ctypes.CDLL("libpulse.so.0")
        for name, (result, *arguments) in _SIGNATURES.items():
            function = getattr(pa, f"pa_{name}")
            function.restype, function.argtypes = result, arguments
        self._loop = pa.pa_mainloop_new()
        self._context = pa.pa_context_new(pa.pa_mainloop_get_api(self._loop), b"voicehost")
        try:
            if pa.pa_context_connect(self._context, None, _NO_AUTOSPAWN, None) < 0:
                raise ConnectionError
            self._until(lambda: pa.pa_context_get_state(self._context) == _CONTEXT_READY)
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        self._pa.pa_context_disconnect(self._context)
        self._pa.pa_context_unref(self._context)
        self._pa.pa_mainloop_free(self._loop)

    def default(self, *, output: bool) -> str:
        """The name of the endpoint that a stream gets if it asks for none."""
        names = []

        def note(_context: object, info: Any, _data: object) -> None:
            if info:
                names.append(_text(info.contents.sink if output else info.contents.source))

        self._ask(self._pa.pa_context_get_server_info, _OnServer(note))
        return "".join(names)

    def endpoints(self, *, output: bool) -> list[Endpoint]:
        found = []

        def note(_context: object, info: Any, ended: int, _data: object) -> None:
            if not ended:
                found.append(self._endpoint(info.contents))

        pa = self._pa
        listing = pa.pa_context_get_sink_info_list if output else pa.pa_context_get_source_info_list
        self._ask(listing, _OnDevice(note))
        if output and any(each.group for each in found):
            found = self._with_masters(found)
        return [each for each in found if each.name.removesuffix(".monitor") != PLACEHOLDER]

    def _with_masters(self, outputs: list[Endpoint]) -> list[Endpoint]:
        """PipeWire names no masters. They are wherever the streams of an output's group play."""
        links = set()

        def note(_context: object, info: Any, ended: int, _data: object) -> None:
            if not ended and (group := self._pa.pa_proplist_gets(info.contents.properties, _GROUP.encode())):
                links.add((_text(group), info.contents.sink))

        self._ask(self._pa.pa_context_get_sink_input_info_list, _OnStream(note))
        return [
            replace(it, masters=(*it.masters, *(to.name for to in outputs if (it.group, to.index) in links)))
            for it in outputs
        ]

    def play(self, name: str, rate: int, block: int, pull: Callable[[int], bytes | None]) -> None:
        """Play 16-bit stereo on the output `name` and on no other, until `pull` gives None."""
        pa, size = self._pa, 4 * block
        stream = pa.pa_stream_new(self._context, b"earpiece", byref(_Format(_S16LE, rate, 2)), None)
        buffering = (c_uint32 * 5)(_ANY, 5 * size, _ANY, size, _ANY)
        flags = _DONT_MOVE | _ADJUST_LATENCY
        if not stream or pa.pa_stream_connect_playback(stream, name.encode(), buffering, flags, None, None):
            raise ConnectionError

        def has_room() -> bool:
            state = pa.pa_stream_get_state(stream)
            if state >= _STREAM_FAILED:
                raise ConnectionError
            return bool(state == _STREAM_READY and pa.pa_stream_writable_size(stream) >= size)

        while True:
            self._until(has_room)
            if _text(pa.pa_stream_get_device_name(stream)) != name or (data := pull(block)) is None:
                return
            pa.pa_stream_write(stream, data, len(data), None, 0, 0)

    def _endpoint(self, info: _DeviceInfo) -> Endpoint:
        def says(key: str) -> str:
            return _text(self._pa.pa_proplist_gets(info.properties, key.encode()))

        masters = tuple(filter(None, [says("device.master_device"), *says("combine.slaves").split(",")]))
        return Endpoint(
            name=_text(info.name),
            description=_text(info.description),
            index=info.index,
            channels=info.format.channels,
            port=_text(info.port[0]) if info.port else "",
            virtual=bool(masters) or says("device.class") == "filter" or says("node.virtual") == "true",
            masters=masters,
            group=says(_GROUP),
            bluetooth=says("device.bus") == "bluetooth" or says("device.api").startswith("bluez"),
        )

    def _ask(self, request: Any, callback: object) -> None:
        operation = request(self._context, callback, None)
        if not operation:
            raise ConnectionError
        self._until(lambda: self._pa.pa_operation_get_state(operation) != 0)
        self._pa.pa_operation_unref(operation)

    def _until(self, done: Callable[[], bool]) -> None:
        while not done():
            if self._pa.pa_mainloop_iterate(self._loop, 1, None) < 0:
                raise ConnectionError
            if self._pa.pa_context_get_state(self._context) >= _CONTEXT_FAILED:
                raise ConnectionError
