"""Which phone holds which seat. A taken seat changes hands only with the table's say."""

import math
from dataclasses import dataclass, replace

from voicehost.conversation.flows import Flow, mention, say
from voicehost.conversation.pages import pages_of
from voicehost.conversation.structure import Activity, Evening
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Utterance
from voicehost.core.kept import Held, Keeper, rekeyed
from voicehost.core.meanings import Command
from voicehost.core.records import Reseated
from voicehost.core.table import Player, Table

PATIENCE = 60.0  # seconds that a request for a taken seat stands
LONG_GONE = 3600.0  # seconds away, after which a phone's seat is not kept for a new game
REST = 20.0  # seconds after a refusal before the table is asked about that seat again


@dataclass(frozen=True)
class Claim:
    phone: str
    until: float


class Seating:
    def __init__(self, evening: Evening, keeper: Keeper) -> None:
        self.evening = evening
        self.claims: dict[str, Claim] = {}
        self.refused: dict[str, str] = {}  # each phone's last request that came to nothing
        self.joining: dict[str, str] = {}  # each phone's name, while the table is asked to add it
        self._keeper = keeper
        self._resting: dict[str, float] = {}
        self._greeted: set[str] = set()
        self._kept_until: dict[str, float] = {}

    def name_of(self, phone: str) -> str | None:
        seats = self._keeper.kept.seats
        return next((it for it in self.evening.table.names if it in seats and seats[it].phone == phone), None)

    def rename(self, old: str, new: str) -> None:
        self.claims = rekeyed(self.claims, old, new)
        self._greeted = {new if name == old else name for name in self._greeted}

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
            if name not in table.names or self._kept_until.get(held.phone, -1) < self.evening.now:
                self._hold(name, None)
        return replace(table, players=tuple(map(self._on_phone, table.players)))

    def _serve(self, player: Player) -> Flow:
        evening, activity = self.evening, self.evening.activity
        if evening.seated and player != evening.table.player(player.name):
            yield Reseated(evening.table.with_player(player.name, channel=player.channel))
            waited = pages_of(activity, self._keeper, player.name).waits_for(player.name)
            if waited and not (evening.pause or evening.question):
                yield from activity.phase.reseated(activity)

    def arrive(self, phone: str) -> Flow:
        """Only the first time, so that a phone that wakes does not undo "Ada uses whisper"."""
        self._kept_until[phone] = math.inf
        if (name := self.name_of(phone)) and name not in self._greeted:
            self._greeted.add(name)
            yield from self._serve(self._on_phone(self.evening.table.player(name)))

    def depart(self, phone: str) -> None:
        self._withdraw(phone)
        seated = {held.phone for held in self._keeper.kept.seats.values()}
        self._kept_until[phone] = self.evening.now + LONG_GONE
        self._kept_until = {
            it: until for it, until in self._kept_until.items() if it in seated or until == math.inf
        }

    def _withdraw(self, phone: str) -> None:
        self.claims = {name: claim for name, claim in self.claims.items() if claim.phone != phone}
        self.refused.pop(phone, None)
        self.joining.pop(phone, None)

    def sit(self, phone: str, name: str) -> Flow:
        evening = self.evening
        if name not in evening.table.names or self.name_of(phone) or phone in self._claimants():
            return
        self.refused.pop(phone, None)
        if name not in self._keeper.kept.seats:
            yield say(
                "phones.joined", name=name
            )  # never dropped: it is how the table would catch an impostor
            yield from self._take(phone, name)
        elif name in self.claims or evening.now < self._resting.get(name, 0):
            self.refused[phone] = name
        else:
            self.claims[name] = Claim(phone, evening.now + PATIENCE)
            yield say("phones.claimed", name=name)

    def _player_called(self, name: str) -> str | None:
        return next((it for it in self.evening.table.names if it.casefold() == name.casefold()), None)

    def join(self, phone: str, heard: Utterance) -> Flow:
        """In mid-game the host asks the table first, as it does of any speaker that it does not know."""
        name = " ".join(heard.text.split())
        if not name or self.name_of(phone) or phone in self.joining:
            return
        self._withdraw(phone)
        if player := self._player_called(name):
            yield from self.sit(phone, player)
        else:
            self.joining[phone] = name
            yield Command("add-player", heard, addressed=True, newcomers=(name,))

    def admit(self) -> Flow:
        """Seat whoever the table has added."""
        for phone, name in list(self.joining.items()):
            if player := self._player_called(name):
                del self.joining[phone]
                yield from self.sit(phone, player)
            elif not self._is_asked_about(name):
                self.refused[phone] = self.joining.pop(phone)

    def _is_asked_about(self, name: str) -> bool:
        asked = (it.ask.about for it in self.evening.stack[-1].questions if it.ask.about)
        return any(name.casefold() == newcomer.casefold() for it in asked for newcomer in it.newcomers)

    def _claimants(self) -> set[str]:
        return {claim.phone for claim in self.claims.values()}

    def _take(self, phone: str, name: str) -> Flow:
        held = self._keeper.kept.seats.get(name)
        self._hold(name, Held(phone, held.before if held else None))
        self._greeted.discard(name)
        yield from self.arrive(phone)

    def stand(self, phone: str) -> Flow:
        self._withdraw(phone)
        if name := self.name_of(phone):
            player, before = self.evening.table.player(name), self._keeper.kept.seats[name].before
            self._hold(name, None)
            yield mention("phones.left", name=name)
            if before and player.channel is Channel.PHONE:
                yield from self._serve(replace(player, channel=before))

    def decide(self, _: Activity, command: Command) -> Flow:
        """Anyone at the table may: by voice, at the terminal, or from a seat."""
        evening, heard = self.evening, command.heard
        name = command.slots.get("name") or next(iter(self.claims), None)
        if name is None or name not in self.claims or name not in evening.table.names:
            yield say("phones.no_claim")
        elif heard.source.private and heard.speaker is None:
            yield say("phones.not_your_say")
        elif command.name == "allow-phone":
            yield say("phones.allowed_by" if heard.speaker else "phones.allowed", name=name, by=heard.speaker)
            yield from self._take(self.claims.pop(name).phone, name)
        else:
            yield say("phones.kept_seat", name=name)
            self._refuse(name)

    def _refuse(self, name: str) -> None:
        self.refused[self.claims.pop(name).phone] = name
        self._resting[name] = self.evening.now + REST

    def lapse(self) -> bool:
        """Whether any request has just run out of time."""
        lapsed = [name for name, claim in self.claims.items() if claim.until < self.evening.now]
        for name in lapsed:
            self._refuse(name)
        return bool(lapsed)
