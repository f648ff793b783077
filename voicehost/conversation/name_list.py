"""Who plays: the names are taken, read back and put right."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from voicehost.conversation import seating
from voicehost.conversation.clarifying import spelling
from voicehost.conversation.flows import (
    Ask,
    Asking,
    Draft,
    Flow,
    Line,
    one_of,
    refusal,
    say,
)
from voicehost.conversation.naming import correction_in, heard_as, introduced, players_in
from voicehost.conversation.structure import Evening, GameSpec
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, Meaning, Speech
from voicehost.core.names import check_names
from voicehost.core.problem import Problem
from voicehost.core.table import Player, Table
from voicehost.language.understanding.corrections import added, replaced
from voicehost.language.words.numbers import spoken

_TRIES = 3  # read-backs of a list, before names are asked for one at a time


@dataclass(frozen=True)
class _Named:
    players: tuple[Player, ...]
    requests: tuple[Command, ...]  # made in the same breath
    spoken: bool
    and_me: bool


@dataclass(frozen=True)
class _Corrected:
    players: tuple[Player, ...]  # the whole table


_Reply = Command | _Named | _Corrected
_Amend = Callable[[list[str], list[str], list[str]], list[str]]


@dataclass(frozen=True)
class NameList:
    evening: Evening
    _spec: GameSpec
    _earlier: list[Table]  # the lobby's, for undo
    _read_out: Callable[[], str | list[str]]  # the table, as it is read back
    _hurried: bool  # a head count will do

    @property
    def table(self) -> Table:
        return self.evening.table

    def take(self) -> Flow:
        """A list in one breath is read back for a yes. Names that come singly are greeted."""
        newest: list[str] = []
        tries = 0  # that are left, at a list that came by sound
        reply: _Reply | None = None
        while True:
            if isinstance(reply, _Named) and reply.and_me and newest:
                reply = yield from self._ask(say("setup.own_name", names=newest), newest, amend=added)
            else:
                reply = yield from self._ask_names(newest, by_sound=tries > 0)
            if tries > 1 and isinstance(reply, Command) and reply.name == "misheard":
                which = say("setup.which_name" if tries == _TRIES else "setup.which_name_again")
                reply = yield from self._ask(which, newest, agreeing=True, amend=replaced)
                tries -= 1
            if isinstance(reply, _Corrected):
                newest = yield from self._correct(reply.players, newest)
            elif isinstance(reply, _Named):
                newest = yield from self._seat(reply.players)
                tries = _TRIES * (reply.spoken and len(newest) > 1)
                yield from (it for it in reply.requests if it.player in self.table.names)
            elif reply.name == "head-count":
                if (yield from self._number(int(reply.slots["number"]))):
                    return
            elif reply.name == "spell":
                newest = yield from self._spell(newest)
            elif reply.name == "misheard" and self._earlier:
                yield from [say("setup.one_at_a_time")] * (tries > 0)
                newest, tries = [], 0
                yield Draft(self._earlier.pop())
            elif reply.name != "misheard":
                return

    def _ask_names(self, newest: list[str], *, by_sound: bool) -> Asking[_Reply]:
        """A list that came by sound awaits its yes. After a typed one, scripts go on to give names."""
        table, enough = self.table, len(self.table.players) >= self._spec.players[0]
        if enough and len(newest) != 1:
            line = say("setup.read_back", names=self._read_out())
            return (yield from self._ask(line, newest, "yes-no" if by_sound else "name", agreeing=True))
        line = say("setup.anyone_else" if enough else "setup.who_else", names=newest or table.names)
        first = say("setup.who_or_how_many" if self._hurried else f"setup.who_plays_{table.game}")
        return (yield from self._ask(line if table.players else first, newest))

    def _ask(
        self,
        line: Line,
        newest: list[str],
        expects: str = "name",
        *,
        agreeing: bool = False,
        amend: _Amend | None = None,
    ) -> Asking[_Reply]:
        """With `amend`, a name alone belongs to the newest names, and is no step of its own."""
        wanted = ("spell", *("everyone", "misheard") * bool(self.table.players), *("yes",) * agreeing)
        counting = self._hurried and not self.table.players

        def read(meaning: Meaning) -> _Reply | None:
            players, doubted = players_in(self.evening, meaning), newest or self.table.names
            names = correction_in(self.evening, meaning, doubted)
            found = introduced(self.evening, meaning.heard)
            if names is None and amend and players and not found.by_ear:
                names = amend(self.table.names, doubted, [it.name for it in players])
            if names is not None:
                return _Corrected(self._called(names, players))
            # "Dan is older than Ada" is no new list.
            if players and (found.alone or found.by_ear or not self._are_some_of_us(players)):
                requests = (Command("by-ear", meaning.heard, {"name": it}) for it in found.by_ear)
                return _Named(players, tuple(requests), meaning.heard.spoken, found.and_me)
            return one_of(*wanted, "head-count")(meaning)

        contexts = ("naming", *("agreeing",) * agreeing, *("hurrying",) * counting)
        reply: _Reply = yield Ask(line, expects, read, contexts, Speech.ANYTHING)
        return reply

    def _are_some_of_us(self, players: tuple[Player, ...]) -> bool:
        return {it.name for it in players} < set(self.table.names)

    def _called(self, names: list[str], newcomers: tuple[Player, ...]) -> tuple[Player, ...]:
        known = {it.name: it for it in (*newcomers, *self.table.players)}
        return tuple(known.get(it) or seating.newcomer(self.evening, it) for it in names)

    def _correct(self, everyone: tuple[Player, ...], newest: list[str]) -> Asking[list[str]]:
        """A correction is part of the step that it corrects, so that one "no" takes back both."""
        before = self.table.names
        if not (yield from self._set_players(everyone)):
            return newest
        if newest:
            self._earlier.pop()
        now = [it.name for it in everyone if it.name in newest or it.name not in before]
        return now if newest else []

    def _seat(self, players: tuple[Player, ...]) -> Asking[list[str]]:
        """A list that repeats several names is the whole list again."""
        here = {name.casefold() for name in self.table.names}
        again = sum(it.name.casefold() in here for it in players) > 1
        seated = yield from self._set_players(players if again else (*self.table.players, *players))
        return [it.name for it in players] if seated else []

    def _number(self, count: int) -> Asking[bool]:
        """Each player goes by a seat's number."""
        language = self.evening.world.language
        seats = (language.line("common.seat", number=spoken(it + 1)) for it in range(count))
        seated = count > 0 and (yield from self._set_players(tuple(Player(it.title()) for it in seats)))
        yield from [say("setup.numbered", count=count)] * (seated and count > 1)
        return seated

    def _set_players(self, everyone: tuple[Player, ...]) -> Asking[bool]:
        try:
            check_names([it.name for it in everyone], self.evening.preferences.wake_word)
        except Problem as problem:
            yield refusal(problem)
            return False
        if len(everyone) > self._spec.players[-1]:
            yield say("setup.too_many", most=self._spec.players[-1])
            return False
        self._earlier.append(self.table)
        yield Draft(replace(self.table, players=everyone, teams=()))
        return True

    def _spell(self, newest: list[str]) -> Asking[list[str]]:
        """The name of a list that it is most like; else the last name, or the first if there is none yet."""
        spelt, before = (yield from spelling(say("setup.spell"))), self.table.players
        if not isinstance(spelt, Utterance):
            return newest if len(newest) > 1 else []
        player = self.evening.preferences.known(spelt.text) or Player(spelt.text.title())
        if len(newest) > 1:
            names = replaced(self.table.names, newest, [player.name])
            return (yield from self._correct(self._called(names, (player,)), newest))
        if before:
            player = replace(
                player, sounds_like=heard_as(before[-1]) if spelt.spoken else before[-1].sounds_like
            )
        return [player.name] if (yield from self._set_players((*before[:-1], player))) else []
