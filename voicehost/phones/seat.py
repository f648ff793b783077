"""The phones, as one seat in the game's loop."""

import math
import secrets
from collections.abc import Sequence
from contextlib import suppress

from voicehost.conversation.structure import Evening
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Input, Tick
from voicehost.core.kept import Keeper, Kept
from voicehost.core.records import Output
from voicehost.core.touches import Action, Touched
from voicehost.phones import network
from voicehost.phones.assets import qr_code
from voicehost.phones.guards import Receipts
from voicehost.phones.phones import Address, Phones
from voicehost.phones.ports import Ports
from voicehost.phones.server import Server
from voicehost.phones.store import Store
from voicehost.phones.wire import TABLE

LOOK_AGAIN = 30.0  # seconds between looks at the machine's address
MOST_AT_ONCE = 50  # moves between two looks at the microphone


class PhoneSeat:
    channels = (Channel.PHONE,)

    def __init__(
        self,
        server: Server,
        ports: Ports,
        store: Store,
        kept: Kept,
        address: Address,
        *,
        roaming: bool,
        spare: bool,
    ) -> None:
        """A `roaming` seat follows the machine to a new address: a network may come up after the host."""
        self.code, self.https_port = kept.code, ports.https
        self._server, self._ports = server, ports
        self._sound = {"port": ports.https, "speaker": spare} if ports.https else None
        self._store = store
        self._keeper = Keeper(kept)
        self._phones: Phones | None = None
        self._present: set[str] = set()
        self._receipts = Receipts()
        self._owed: set[str] = set()  # phones that wait to hear that a move was taken
        self._run = secrets.token_hex(4)  # tells a page that the host has started again
        self._look_at = LOOK_AGAIN if roaming else math.inf
        self._advertise(address)
        server.publish({}, {held.phone: name for name, held in kept.seats.items()})
        store.save(kept)

    def _advertise(self, address: Address) -> None:
        self._address = address
        self.url, self.table_url = address.link("", self.code), address.link("table", self.code)
        self._invitation = {"address": str(address), "code": self.code, "qr": qr_code(self.url)}
        if self._phones:
            self._phones.address, self._phones.stale = address, True

    def _follow_network(self) -> None:
        with suppress(OSError):
            found, port = network.home_address(), self._address.port
            if found and found != self._address.host:
                self._ports.reach(found)
                self._advertise(Address(found, port))

    def service(self, evening: Evening, *, invite: bool = True) -> Phones:
        self._phones = Phones(evening, self._keeper, self._address, invite=invite)
        return self._phones

    def receive(self) -> list[Input]:
        inbox = self._server.inbox
        moves = [inbox.popleft() for _ in range(min(len(inbox), MOST_AT_ONCE) if self._phones else 0)]
        return [move for move in moves if self._is_new(move)]

    def _is_new(self, move: Touched) -> bool:
        self._owed.add(move.phone)
        if move.action is Action.ARRIVE:
            self._present.add(move.phone)
        elif move.action is Action.DEPART:
            self._present.discard(move.phone)
        return self._receipts.take(move)

    def show(self, message: Input | None, outputs: Sequence[Output]) -> None:
        if self._phones is None:
            return
        self._phones.follow(message, outputs)
        if isinstance(message, Tick) and message.now >= self._look_at:
            self._look_at = message.now + LOOK_AGAIN
            self._follow_network()
        # A tick ends each batch, so views are built once, and after the host's reply has gone to its voice.
        if isinstance(message, Tick) or self._phones.evening.ended:
            self._store.save(self._keeper.kept)
            self._publish(self._phones)

    def _publish(self, phones: Phones) -> None:
        due = self._present if phones.stale else self._present & self._owed
        phones.stale, self._owed = False, set()
        if due:
            views, shared = (
                phones.views(),
                {"invitation": self._invitation, "run": self._run, "sound": self._sound},
            )
            pages = {
                phone: (views.public if phone == TABLE else views.of(phone))
                | shared
                | {"taken": self._receipts.of(phone)}
                for phone in due
            }
            self._server.publish(pages, phones.names)

    def close(self) -> None:
        self._server.close()
        self._store.save(self._keeper.kept)
        self._store.close()
