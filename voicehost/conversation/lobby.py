"""Spoken set-up: which game, who plays, how secrets travel, and whether to teach the rules."""

import random
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from voicehost.conversation import naming
from voicehost.conversation.activity import Activity
from voicehost.conversation.secrets import available, find_earpiece
from voicehost.conversation.talk import Question, Talk
from voicehost.core.equipment import Channel
from voicehost.core.grammar import ENGLISH, line, listed
from voicehost.core.grammar import toml as words
from voicehost.core.house import HouseRules
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect
from voicehost.core.problem import Problem
from voicehost.core.table import DRAW_THE_LINE, LISTEN_UP, Player, Table, check_names
from voicehost.games.draw_the_line import rules as draw_the_line
from voicehost.games.draw_the_line.dictation import dictate
from voicehost.games.draw_the_line.rules import Team
from voicehost.games.listen_up import rules as listen_up
from voicehost.language.understanding.intents import Intent, intents_of

Then = Callable[[Any], None]
Step = Callable[[Then], None]  # asks something, and hands on the reply
Script = Generator[Step, Any, None]

_FEWEST = {LISTEN_UP: listen_up.FEWEST_PLAYERS, DRAW_THE_LINE: 2 * draw_the_line.FEWEST_TEAMS}
_MOST = {LISTEN_UP: listen_up.MOST_PLAYERS, DRAW_THE_LINE: 2 * draw_the_line.MOST_TEAMS + 1}


@dataclass(frozen=True)
class Presets:
    """What is settled already, and is not asked."""

    game: str | None = None
    channel: Channel | None = None
    house: Mapping[str, str] = field(default_factory=dict)


class Setup(Activity):
    def __init__(self, talk: Talk, presets: Presets, play: Callable[[Table], None]) -> None:
        super().__init__(talk)
        self._presets = presets
        self._play = play
        self._replies: list[Any] = []
        self._script = self._conversation()

    def begin(self) -> None:
        next(self._script)(self._advance)

    def _advance(self, reply: Any) -> None:
        self._replies.append(reply)
        try:
            step = self._script.send(reply)
        except StopIteration:
            self._play(self.talk.table)
        else:
            step(self._advance)

    def undo(self) -> None:
        """Go back a question, by going through the earlier replies again in silence."""
        said = len(self.talk.outputs)
        self._replies = self._replies[:-1]
        self._script = self._conversation()
        step = next(self._script)
        for reply in self._replies:
            step = self._script.send(reply)
        del self.talk.outputs[said:]
        step(self._advance)

    def _set(self, **changes: Any) -> None:
        self.talk.table = replace(self.talk.table, **changes)

    def _set_rule(self, **changes: Any) -> None:
        self._set(house=replace(self.talk.table.house, **changes))

    def _yes_no(self, key: str, **values: Any) -> Step:
        return lambda then: self.talk.ask_yes_no(self.talk.line(key, **values), then)

    def _choose(self, context: str, key: str, **values: Any) -> Step:
        """The reply is an intent of that context."""

        def ask(then: Then) -> None:
            def reply(heard: Utterance, intent: Intent | None) -> bool:
                if intent is None or intent.name not in intents_of(ENGLISH, context):
                    return False
                then(intent)
                return True

            self.talk.ask(
                Question(self.talk.line(key, **values), "choice", Expect(("always", context)), reply)
            )

        return ask

    def _conversation(self) -> Script:
        talk, presets = self.talk, self._presets
        talk.table = Table(house=HouseRules().changed({**talk.preferences.house, **presets.house}))
        game = presets.game or (yield self._choose("choose-game", "setup.which_game")).slots["game"]
        self._set(game=game)
        last = talk.preferences.last_table
        fits = last and last.players and (len(last.players) <= _MOST[game])
        if last and fits and (yield self._yes_no("setup.same_players", names=listed(last.names))):
            self._set(players=last.players, earpiece=last.earpiece)
            if last.game == game and not last.house.host_leads and self._channels_hold():
                self._set(teams=last.teams)
                self._set_rule(
                    side=last.house.side, advanced=last.house.advanced, take_turns=last.house.take_turns
                )
                self._set(house=talk.table.house.changed({**talk.preferences.house, **presets.house}))
                return
        else:
            yield from self._players()
            yield from self._by_ear()
        while len(talk.table.players) < _FEWEST[game] and not talk.table.house.host_leads:
            if (yield self._yes_no(f"setup.host_leads_{game}")):
                self._set_rule(host_leads=True)
            else:
                yield from self._players()
        if talk.table.house.host_leads:
            return
        if game == DRAW_THE_LINE:
            yield from self._teams()
        yield from self._secrets()
        if game == DRAW_THE_LINE:
            yield from self._pads_and_sides()
        if (yield self._yes_no("setup.teach")):
            talk.say(f"rules.{game}")
            talk.say("setup.practice")
        else:
            talk.say("setup.wake_word")

    def _channels_hold(self) -> bool:
        table, equipment = self.talk.table, self.talk.world.equipment
        channels = {player.channel for player in table.players}
        earpiece_here = Channel.EARPIECE not in channels or table.earpiece in equipment.outputs
        wished = self._presets.channel is None or channels == {self._presets.channel}
        return wished and earpiece_here and channels <= set(available(equipment))

    def _players(self) -> Script:
        talk, game = self.talk, self.talk.table.game
        talk.say(f"setup.names_{game}")
        while len(talk.table.players) < _MOST[game]:
            before = talk.table.players
            players = yield partial(naming.ask_players, talk, before, go_back=self.undo)
            if players is None:
                return
            try:
                check_names([player.name for player in players], talk.preferences.wake_word)
            except Problem as problem:
                talk.speak(str(problem))
                continue
            if len(players) > _MOST[game]:
                talk.say("setup.too_many", most=_MOST[game])
            else:
                self._set(players=players)
                talk.say(
                    "setup.hello", names=listed(player.name for player in players if player not in before)
                )

    def _by_ear(self) -> Script:
        talk = self.talk
        if known := [player.name for player in talk.table.players if player.by_ear]:
            talk.say("setup.known_by_ear", names=listed(known), count=len(known))
        if len(known) == len(talk.table.players):
            return
        if len(talk.table.players) == 1:
            names = talk.table.names if (yield self._yes_no("setup.alone_by_ear")) else []
        else:
            intent = yield self._choose("several", "setup.anyone_by_ear")
            names = (
                talk.table.names
                if intent.name == "everyone"
                else talk.several(intent)
                if intent.slots
                else []
            )
        for name in names:
            talk.table = talk.table.with_player(name, by_ear=True)
        if names:
            talk.say("setup.by_ear", names=listed(names), name=names[0], count=len(names))

    def _teams(self) -> Script:
        """Neighbours in the list are teammates, and an odd player joins the last team (D1)."""
        talk, names = self.talk, self.talk.table.names
        count = len(names) // 2
        members = [tuple(names[2 * it : 2 * it + 2 if it < count - 1 else None]) for it in range(count)]
        colours = [it for it in words("say/setup")["colours"] if it.casefold() not in talk.table.called]
        teams = [Team(colour, players) for colour, players in zip(colours, members, strict=False)]
        for team in teams:
            talk.say("setup.team", team=team.name, names=listed(team.players))
        if len(teams) < count or not (yield self._yes_no("setup.keep_colours")):
            teams = []
            while len(teams) < count:
                players = members[len(teams)]
                text = talk.line("setup.team_name", names=listed(players))
                named: Player = yield partial(naming.ask_name, talk, text)
                try:
                    check_names([*names, *(it.name for it in teams), named.name], talk.preferences.wake_word)
                except Problem as problem:
                    talk.speak(str(problem))
                    continue
                teams.append(Team(named.name, players))
                talk.say("setup.team", team=named.name, names=listed(players))
        self._set(teams=tuple(teams))

    def _secrets(self) -> Script:
        talk = self.talk
        offered = available(talk.world.equipment)
        channel = self._presets.channel
        while True:
            if channel is None:
                choices = listed((line(f"secrets.name_{it}") for it in offered), "or")
                chosen = yield self._choose("choose-channel", "setup.which_channel", choices=choices)
                channel = Channel(chosen.slots["channel"])
            if channel not in offered:
                talk.say("setup.no_such_channel", channel=line(f"secrets.name_{channel}"))
            elif channel is not Channel.EARPIECE:
                break
            elif earpiece := (yield lambda then: find_earpiece(talk, random.Random(talk.world.seed), then)):
                self._set(earpiece=earpiece)
                break
            channel = None
        self._set(players=tuple(replace(player, channel=channel) for player in talk.table.players))
        if self._presets.channel is None:
            other = line(f"secrets.name_{next(it for it in offered if it is not channel)}")
            talk.say(f"setup.chose_{channel}")
            talk.say("setup.may_differ", name=talk.table.names[0], channel=other)

    def _pads_and_sides(self) -> Script:
        talk, settled = self.talk, self._presets.house
        if not (yield self._yes_no("setup.have_pads")) and (yield self._yes_no("setup.dictate")):
            yield lambda then: dictate(talk, lambda: then(None))
        if "side" not in settled:
            self._set_rule(side=(yield self._choose("choose-side", "setup.which_side")).slots["side"])
        if "advanced" not in settled:
            self._set_rule(advanced=(yield self._yes_no("setup.advanced")))
        if "take-turns" not in settled and 0 < talk.world.equipment.microphones < len(talk.table.teams):
            self._set_rule(take_turns=(yield self._yes_no("setup.take_turns")))
