"""The phones, as one seat in the game's loop."""

from collections.abc import Sequence

from voicehost.dialogue.host import Host
from voicehost.dialogue.phones.kept import Keeper, Kept
from voicehost.dialogue.phones.phones import Address, Phones
from voicehost.dialogue.record import Output
from voicehost.messages import Action, Input, Tick
from voicehost.seats.phones.assets import qr_code
from voicehost.seats.phones.server import Server
from voicehost.seats.phones.store import Store
from voicehost.seats.phones.wire import TABLE

MOST_AT_ONCE = 50  # moves between two looks at the microphone


class PhoneSeat:
    def __init__(self, server: Server, store: Store, kept: Kept, address: Address) -> None:
        self.code = kept.code
        # A browser keeps what follows the # to itself.
        self.url, self.table_url = (f"http://{address}/{page}#{kept.code}" for page in ("", "table"))
        self._server = server
        self._store = store
        self._keeper = Keeper(kept)
        self._address = address
        self._invitation = {"address": str(address), "code": kept.code, "qr": qr_code(self.url)}
        self._phones: Phones | None = None
        self._present: set[str] = set()
        store.save(kept)

    def attach(self, host: Host, *, invite: bool = True) -> None:
        """Before the host begins. With `invite`, it starts by saying how to join, unless some have."""
        self._phones = Phones(host, self._keeper, self._address)
        host.talk.event("phones", url=self.url, table=self.table_url, code=self.code)
        if invite and not self._keeper.kept.seats:
            self._phones.invite()

    def receive(self) -> list[Input]:
        inbox = self._server.inbox
        moves = [inbox.popleft() for _ in range(min(len(inbox), MOST_AT_ONCE) if self._phones else 0)]
        for move in moves:
            if move.action is Action.ARRIVE:
                self._present.add(move.phone)
            elif move.action is Action.DEPART:
                self._present.discard(move.phone)
        return list(moves)

    def show(self, message: Input | None, outputs: Sequence[Output]) -> None:
        if self._phones is None:
            return
        self._phones.follow(message, outputs)
        # A tick ends each batch, so views are built once, and after the host's reply has gone to its voice.
        if isinstance(message, Tick) or self._phones.host.done:
            self._store.save(self._keeper.kept)
            self._publish(self._phones)

    def _publish(self, phones: Phones) -> None:
        if phones.stale and self._present:
            views, shared = phones.views(), {"invitation": self._invitation}
            self._server.publish(
                {
                    phone: (views.public if phone == TABLE else views.of(phone)) | shared
                    for phone in self._present
                }
            )

    def close(self) -> None:
        self._server.close()
        self._store.save(self._keeper.kept)
        self._store.close()
