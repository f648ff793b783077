"""Which phone holds which seat. A taken seat changes hands only with the table's say."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from voicehost.conversation.talk import Talk
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Utterance
from voicehost.core.table import Player, Table
from voicehost.language.understanding.intents import Intent
from voicehost.phones.kept import Held, Keeper

PATIENCE = 60.0  # seconds that a request for a taken seat stands
LONG_GONE = 3600.0  # seconds away, after which a phone's seat is not kept for a new game
REST = 20.0  # seconds after a refusal before the table is asked about that seat again


@dataclass(frozen=True)
class Claim:
    phone: str
    until: float


class Seating:
    def __init__(self, talk: Talk, keeper: Keeper, changed: Callable[[str], None]) -> None:
        """`changed` is told of each player whose channel has changed."""
        self.talk = talk
        self.claims: dict[str, Claim] = {}
        self.refused: dict[str, str] = {}  # each phone's last request that came to nothing
        self._keeper = keeper
        self._changed = changed
        self._resting: dict[str, float] = {}
        self._greeted: set[str] = set()
        self._kept_until: dict[str, float] = {}

    def name_of(self, phone: str) -> str | None:
        seats = self._keeper.kept.seats
        return next((it for it in self.talk.table.names if it in seats and seats[it].phone == phone), None)

    def _hold(self, name: str, held: Held | None) -> None:
        seats = {it: by for it, by in self._keeper.kept.seats.items() if it != name}
        if held:
            seats = {it: by for it, by in seats.items() if by.phone != held.phone} | {name: held}
        self._keeper.kept = replace(self._keeper.kept, seats=seats)

    def _on_phone(self, player: Player) -> Player:
        """A table that plays from its own box keeps to it."""
        held = self._keeper.kept.seats.get(player.name)
        if held is None or player.channel in (Channel.PHONE, Channel.OWN):
            return player
        self._hold(player.name, replace(held, before=player.channel))
        return replace(player, channel=Channel.PHONE)

    def seated(self, table: Table) -> Table:
        """A new game's table, with the players who hold seats on their phones."""
        for name, held in self._keeper.kept.seats.items():
            if name not in table.names or self._kept_until.get(held.phone, -1) < self.talk.now:
                self._hold(name, None)
        return replace(table, players=tuple(map(self._on_phone, table.players)))

    def _serve(self, player: Player) -> None:
        if self.talk.saving and player != self.talk.table.player(player.name):
            self.talk.seat(self.talk.table.with_player(player.name, channel=player.channel))
            self._changed(player.name)

    def arrive(self, phone: str) -> None:
        """Only the first time, so that a phone that wakes does not undo "Ada uses whisper"."""
        self._kept_until[phone] = math.inf
        if (name := self.name_of(phone)) and name not in self._greeted:
            self._greeted.add(name)
            self._serve(self._on_phone(self.talk.table.player(name)))

    def depart(self, phone: str) -> None:
        self._withdraw(phone)
        seated = {held.phone for held in self._keeper.kept.seats.values()}
        self._kept_until[phone] = self.talk.now + LONG_GONE
        self._kept_until = {
            it: until for it, until in self._kept_until.items() if it in seated or until == math.inf
        }

    def _withdraw(self, phone: str) -> None:
        self.claims = {name: claim for name, claim in self.claims.items() if claim.phone != phone}
        self.refused.pop(phone, None)

    def sit(self, phone: str, name: str) -> None:
        talk = self.talk
        if name not in talk.table.names or self.name_of(phone) or phone in self._claimants():
            return
        self.refused.pop(phone, None)
        if name not in self._keeper.kept.seats:
            talk.say("phones.joined", name=name)  # never dropped: it is how the table would catch an impostor
            self._take(phone, name)
        elif name in self.claims or talk.now < self._resting.get(name, 0):
            self.refused[phone] = name
        else:
            self.claims[name] = Claim(phone, talk.now + PATIENCE)
            talk.say("phones.claimed", name=name)

    def _claimants(self) -> set[str]:
        return {claim.phone for claim in self.claims.values()}

    def _take(self, phone: str, name: str) -> None:
        held = self._keeper.kept.seats.get(name)
        self._hold(name, Held(phone, held.before if held else None))
        self._greeted.discard(name)
        self.arrive(phone)

    def stand(self, phone: str) -> None:
        self._withdraw(phone)
        if name := self.name_of(phone):
            player, before = self.talk.table.player(name), self._keeper.kept.seats[name].before
            self._hold(name, None)
            self.talk.speak(self.talk.line("phones.left", name=name), unhurried=True)
            if before and player.channel is Channel.PHONE:
                self._serve(replace(player, channel=before))

    def decide(self, heard: Utterance, intent: Intent) -> None:
        """Anyone at the table may: by voice, at the terminal, or from a seat."""
        talk = self.talk
        name = talk.table.called.get(intent.slots.get("name", "")) or next(iter(self.claims), None)
        if name is None or name not in self.claims or name not in talk.table.names:
            talk.say("phones.no_claim")
        elif heard.source.private and heard.speaker is None:
            talk.say("phones.not_your_say")
        elif intent.name == "allow-phone":
            talk.say("phones.allowed_by" if heard.speaker else "phones.allowed", name=name, by=heard.speaker)
            self._take(self.claims.pop(name).phone, name)
        else:
            talk.say("phones.kept_seat", name=name)
            self._refuse(name)

    def _refuse(self, name: str) -> None:
        self.refused[self.claims.pop(name).phone] = name
        self._resting[name] = self.talk.now + REST

    def lapse(self) -> bool:
        """Whether any request has just run out of time."""
        lapsed = [name for name, claim in self.claims.items() if claim.until < self.talk.now]
        for name in lapsed:
            self._refuse(name)
        return bool(lapsed)
