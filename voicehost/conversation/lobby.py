"""Spoken set-up: which game, who plays, how secrets travel, and whether to teach the rules."""

import random
from dataclasses import replace
from typing import Any

from voicehost.conversation.clarifying import spelling
from voicehost.conversation.flows import (
    Ask,
    Asking,
    Dismiss,
    Draft,
    Enter,
    Flow,
    Line,
    one_of,
    say,
    saying,
    yes_no,
)
from voicehost.conversation.naming import players_in
from voicehost.conversation.opening import open_game
from voicehost.conversation.secrets import available, find_earpiece
from voicehost.conversation.structure import Activity, Evening, GameSpec, Moves, Phase
from voicehost.core.equipment import Channel
from voicehost.core.house import HouseRules
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, Meaning, Speech
from voicehost.core.names import check_names
from voicehost.core.outputs import Say
from voicehost.core.problem import Problem
from voicehost.core.table import Player, Table
from voicehost.language.understanding.intents import intents_of


def enter(evening: Evening, game: str | None = None) -> Flow:
    yield Enter(Lobby(evening, game))


def choose(activity: Activity, context: str, line: Line) -> Asking[Command]:
    reply: Command = yield Ask(line, "choice", one_of(*intents_of(activity.language, context)), (context,))
    return reply


class Lobby(Activity):
    def __init__(self, evening: Evening, game: str | None) -> None:
        super().__init__(evening)
        self._game = game
        self._replies: list[Any] = []
        self._presets = evening.world.presets

    @property
    def phase(self) -> Phase:
        return _PHASE

    def begin(self) -> Flow:
        """Replies that were given already are gone through again in silence."""
        script, given, reply = self._script(), list(self._replies), None
        silent = bool(given)
        while True:
            try:
                step = script.send(reply)
            except StopIteration:
                return (yield from open_game(self.evening, self.table))
            if not isinstance(step, Ask):
                reply = None if silent and not isinstance(step, Draft) else (yield step)
            elif given:
                reply = given.pop(0)
            else:
                silent, reply = False, (yield step)
                if isinstance(reply, Command) and reply.name == "misheard":
                    return (yield from self.go_back())
                self._replies.append(reply)

    def go_back(self, *_: object) -> Flow:
        self._replies = self._replies[:-1]
        yield Dismiss()
        yield from self.begin()

    def _script(self) -> Flow:
        evening, rules = self.evening, {**self.evening.preferences.house, **self._presets.house}
        yield Draft(Table(house=HouseRules().changed(rules)))
        game = self._game or (yield from choose(self, "choose-game", say("setup.which_game"))).slots["game"]
        yield Draft(replace(self.table, game=game))
        spec, last = evening.world.games.named(game), evening.preferences.last_table
        fits = last and last.players and len(last.players) <= spec.players[-1]
        if last and fits and (yield from yes_no(say("setup.same_players", names=last.names))):
            yield Draft(replace(self.table, players=last.players, earpiece=last.earpiece))
            if (
                last.game == game
                and not last.house.host_leads
                and self._channels_hold()
                and self._can_play(last)
            ):
                kept = {name: getattr(last.house, name) for name in ("side", "advanced", "take_turns")}
                house = replace(self.table.house, **kept).changed(rules)
                yield Draft(replace(self.table, teams=last.teams, house=house))
                return
        else:
            yield from self._players(spec)
            yield from self._by_ear()
        while len(self.table.players) < spec.players[0] and not self.table.house.host_leads:
            if spec.led and (yield from yes_no(say(f"setup.host_leads_{game}"))):
                yield Draft(self.table.with_rules(host_leads=True))
            else:
                yield from self._players(spec)
        if self.table.house.host_leads:
            return
        yield from spec.seat(self)
        yield from self._secrets()
        yield from spec.set_up(self)
        if (yield from yes_no(say("setup.teach"))):
            yield say(f"rules.{game}")
            yield say("setup.practice")
        else:
            yield say("setup.wake_word")

    def _can_play(self, table: Table) -> bool:
        try:
            self.evening.world.games.check(table, self.evening.preferences.wake_word)
        except Problem:
            return False
        return True

    def _channels_hold(self) -> bool:
        table, equipment = self.table, self.evening.world.equipment
        channels = {player.channel for player in table.players}
        earpiece_here = Channel.EARPIECE not in channels or table.earpiece in equipment.outputs
        wished = self._presets.channel is None or channels == {self._presets.channel}
        return wished and earpiece_here and channels <= set(available(equipment))

    def _more_players(self, before: tuple[Player, ...]) -> Asking[tuple[Player, ...] | None]:
        """The longer list, or None when that was everyone."""

        def read(meaning: Meaning) -> Command | tuple[Player, ...] | None:
            wanted = ("spell", "everyone", "misheard") if before else ("spell",)
            return one_of(*wanted)(meaning) or players_in(self.evening, meaning) or None

        line = say("setup.next_name" if before else "setup.first_name", number=len(before) + 1)
        reply = yield Ask(line, "name", read, ("naming",), Speech.ANYTHING)
        if not isinstance(reply, Command):
            return (*before, *reply)
        if reply.name == "everyone":
            return None
        spelt = yield from spelling(say("setup.spell"))
        if not isinstance(spelt, Utterance):
            return before
        known = self.evening.preferences.known(spelt.text) or Player(spelt.text.title())
        return (*before[:-1], replace(known, sounds_like=before[-1].sounds_like) if before else known)

    def _players(self, spec: GameSpec) -> Flow:
        yield say(f"setup.names_{spec.id}")
        while len(before := self.table.players) < spec.players[-1]:
            if (players := (yield from self._more_players(before))) is None:
                return
            try:
                check_names([player.name for player in players], self.evening.preferences.wake_word)
            except Problem as problem:
                yield Say(str(problem))
                continue
            if len(players) > spec.players[-1]:
                yield say("setup.too_many", most=spec.players[-1])
            else:
                yield Draft(replace(self.table, players=players))
                yield say("setup.hello", names=[player.name for player in players if player not in before])

    def _by_ear(self) -> Flow:
        everyone = self.table.names
        if known := [player.name for player in self.table.players if player.by_ear]:
            yield say("setup.known_by_ear", names=known, count=len(known))
        if len(known) == len(everyone):
            return
        if len(everyone) == 1:
            names = everyone if (yield from yes_no(say("setup.alone_by_ear"))) else []
        else:
            names = (yield from choose(self, "several", say("setup.anyone_by_ear"))).among(everyone)
        for name in names:
            yield Draft(self.table.with_player(name, by_ear=True))
        if names:
            yield say("setup.by_ear", names=names, name=names[0], count=len(names))

    def _secrets(self) -> Flow:
        evening, channel = self.evening, self._presets.channel
        offered = available(evening.world.equipment)
        while True:
            if channel is None:
                choices = self.language.listed(
                    (self.language.line(f"secrets.name_{it}") for it in offered), "or"
                )
                chosen = yield from choose(
                    self, "choose-channel", say("setup.which_channel", choices=choices)
                )
                channel = Channel(chosen.slots["channel"])
            if channel not in offered:
                yield say("setup.no_such_channel", channel=say(f"secrets.name_{channel}"))
            elif channel is not Channel.EARPIECE:
                break
            elif earpiece := (yield from find_earpiece(evening, random.Random(evening.world.seed))):
                yield Draft(replace(self.table, earpiece=earpiece))
                break
            channel = None
        yield Draft(self.table.with_everyone(channel=channel))
        if self._presets.channel is None:
            other = say(f"secrets.name_{next(it for it in offered if it is not channel)}")
            yield say(f"setup.chose_{channel}")
            yield say("setup.may_differ", name=self.table.names[0], channel=other)


_PHASE = Phase(
    (Moves("always", {"undo": Lobby.go_back}, standing=True),), help=saying("host.help_setup"), insists=True
)
