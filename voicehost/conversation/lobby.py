"""Set-up: which game, who plays, and go. The host chooses the rest, and any of it can be changed later."""

from dataclasses import replace

from voicehost.conversation import seating
from voicehost.conversation.commands import STANDING
from voicehost.conversation.flows import (
    Ask,
    Asking,
    Dismiss,
    Draft,
    Enter,
    Flow,
    Moved,
    Prompt,
    one_of,
    say,
    saying,
    yes_no,
)
from voicehost.conversation.name_list import NameList
from voicehost.conversation.opening import open_game
from voicehost.conversation.released_set_up import take_replies
from voicehost.conversation.secrets import available
from voicehost.conversation.structure import Activity, Evening, GameSpec, Move, Moves, Phase
from voicehost.core.equipment import Channel
from voicehost.core.house import HouseRules
from voicehost.core.meanings import Command
from voicehost.core.seats import renamed
from voicehost.core.table import Table

# An earpiece must first be proved private, and a booklet printed.
_UNASKED = (Channel.PHONE, Channel.SCREEN, Channel.WHISPER, Channel.BOOKLET)


def enter(evening: Evening, game: str | None = None, table: Table | None = None) -> Flow:
    """With the `table` of the last game, nothing is asked that it has settled."""
    yield Enter(Lobby(evening, game, table))


class Lobby(Activity):
    def __init__(self, evening: Evening, game: str | None, table: Table | None) -> None:
        super().__init__(evening)
        house = HouseRules().changed({**evening.preferences.house, **evening.world.presets.house})
        if table:
            table = replace(table, teams=(), house=replace(table.house, host_leads=False))
        self._first = replace(table or Table(house=house), game=game or "")
        self._settled = table is not None  # how cards travel
        self._earlier: list[Table] = []  # for undo
        self._last = evening.preferences.last_table  # to offer, until it has been declined
        self._read_back = ""  # the teams, as they were last said

    @property
    def phase(self) -> Phase:
        return _PHASE

    @property
    def _spec(self) -> GameSpec:
        return self.evening.world.games.named(self.table.game)

    def begin(self) -> Flow:
        yield Draft(self._first)
        if not self.table.game:
            yield say("setup.hello")
        yield from self._start() if self._settled else self._go_on()

    def _change(self, **changes: object) -> Flow:
        self._earlier.append(self.table)
        yield Draft(replace(self.table, **changes))  # type: ignore[arg-type]

    def _go_on(self) -> Flow:
        yield Dismiss()
        if not self.table.game:
            reply = yield Ask(say("setup.which_game"), "choice", one_of("game"), ("choose-game",))
            yield from self._change(game=reply.slots["game"])
        if self._last and not self.table.players and 0 < len(self._last.players) <= self._spec.players[-1]:
            yield from self._seat_the_last(self._last)
            if (yield from yes_no(say("setup.same_players", names=self.table.names))):
                yield from self._start()
                return (yield from take_replies(self.evening, by_ear=False))
            self._last, self._settled = None, False
            yield Draft(replace(self._earlier.pop(), house=self.table.house))
        yield from self._take_names()

    def _seat_the_last(self, last: Table) -> Flow:
        equipment, preset = self.evening.world.equipment, self.evening.world.presets.channel
        channels = {player.channel for player in last.players}
        earpiece_here = Channel.EARPIECE not in channels or last.earpiece in equipment.outputs
        self._settled = earpiece_here and channels <= set([preset] if preset else available(equipment))
        teams, house = self.table.teams, self.table.house
        if last.game == self.table.game:
            kept = {name: getattr(last.house, name) for name in ("side", "advanced", "take_turns")}
            rules = {**self.evening.preferences.house, **self.evening.world.presets.house}
            teams, house = last.teams, replace(house, **kept).changed(rules)
        yield from self._change(players=last.players, earpiece=last.earpiece, teams=teams, house=house)

    def _take_names(self, *, hurried: bool = False) -> Flow:
        yield from NameList(self.evening, self._spec, self._earlier, self._read_out, hurried).take()
        yield from self._start()
        yield from take_replies(self.evening, by_ear=True)

    def _read_out(self) -> str | list[str]:
        self._read_back = self._line_up()
        return self._read_back or self.table.names

    def _line_up(self) -> str:
        """The teams that these players would make, if the game has teams."""
        teams, language = self._spec.seat(self.language, self.table).teams, self.language
        return ". ".join(
            language.line("setup.team", team=it.name, names=language.listed(it.players)) for it in teams
        )

    def _start(self, *, hurried: bool = False) -> Flow:
        evening, spec = self.evening, self._spec
        if len(self.table.players) < spec.players[0] and not self.table.house.host_leads:
            if not (spec.led and (hurried or (yield from self._offer_to_lead()))):
                return (yield from self._take_names())
            yield Draft(self.table.with_rules(host_leads=True))
        if not self._settled:
            yield from self._choose_channels()
        if not self.table.house.host_leads:
            if not self.table.teams and self._line_up() not in ("", self._read_back):
                yield say("setup.teams", teams=self._line_up())
            yield Draft(self.table if self.table.teams else spec.seat(self.language, self.table))
            yield from spec.introduce(self.table)
        evening.world.games.check(self.table, evening.preferences.wake_word)
        yield from open_game(evening, self.table)

    def _offer_to_lead(self) -> Asking[bool | None]:
        """Where the host leads, all depends on whether it is to be heard or seen."""
        names = self.table.names
        if not self._settled and not all(it.by_ear for it in self.table.players):
            if len(names) == 1:
                names = names if (yield from yes_no(say("setup.alone_by_ear"))) else []
            else:
                read = one_of("players", "all-but", "everyone", "nobody")
                names = (yield Ask(say("setup.anyone_by_ear"), "choice", read, ("several",))).among(names)
            for name in names:
                yield Draft(self.table.with_player(name, by_ear=True))
        return (yield from yes_no(say(f"setup.host_leads_{self.table.game}")))

    def _choose_channels(self) -> Flow:
        world = self.evening.world
        offered = [it for it in _UNASKED if it in available(world.equipment)]
        best = world.presets.channel or offered[0]
        yield Draft(self.table.with_everyone(channel=best))
        if best is Channel.SCREEN and Channel.WHISPER in offered and not world.presets.channel:
            for player in filter(lambda it: it.by_ear, self.table.players):
                yield Draft(self.table.with_player(player.name, channel=Channel.WHISPER))
        if not self.table.house.host_leads:
            yield say(f"setup.chose_{best}")
            known = [it.name for it in self.table.players if it.by_ear]
            yield say("setup.known_by_ear" if known else "setup.offer_by_ear", names=known, count=len(known))

    def go_back(self, *_: object) -> Flow:
        if self._earlier:
            yield Draft(self._earlier.pop())
        yield from self._go_on()

    def start_again(self, *_: object) -> Flow:
        self._earlier, self._settled = [], False
        yield Draft(replace(self._first, players=()))
        yield from self._go_on()

    def you_pick(self, *_: object) -> Flow:
        if self.table.game:
            return (yield from self.just_start())
        yield from self._choose(self.evening.world.games.ids[0])
        yield from self._go_on()

    def switch_game(self, command: Command) -> Flow:
        others = (it for it in self.evening.world.games.ids if it != self.table.game)
        yield from self._choose(command.slots.get("game") or next(others, self.table.game))
        yield from self._go_on()

    def _choose(self, game: str) -> Flow:
        yield from self._change(game=game, teams=())
        yield say("setup.chosen", game=say(f"{game}.name"))

    def just_start(self, *_: object) -> Flow:
        """The defaults for all that has not been asked. Only the players have none."""
        yield Dismiss()
        if not self.table.game:
            yield from self._choose(self._last.game if self._last else self.evening.world.games.ids[0])
        if not self.table.players and self._last and 0 < len(self._last.players) <= self._spec.players[-1]:
            yield from self._seat_the_last(self._last)
        if self.table.players:
            return (yield from self._start(hurried=True))
        yield from self._take_names(hurried=True)

    def explain(self, *_: object) -> Flow:
        question = self.evening.question
        yield say(f"host.help_{question.ask.expects}" if self.table.game and question else "rules.both")
        yield Prompt()

    def reseat(self, change: seating.Change) -> Flow:
        table = renamed(self.table, **vars(change.renaming)) if change.renaming else self.table
        if change.renaming:
            yield Moved(change.renaming.old, change.renaming.new)
        staying = (it for it in table.players if it.name not in change.leaving)
        players = (*staying, *(seating.newcomer(self.evening, name) for name in change.joining))
        yield from self._change(players=players, teams=table.teams if change.renaming else ())
        yield from seating.announce(change)
        question = self.evening.question
        if not (question and question.said.key == "setup.same_players"):
            yield from self._go_on()

    def objection(self, change: seating.Change) -> Flow | None:
        most = (
            self._spec.players[-1]
            if self.table.game
            else max(it.players[-1] for it in self.evening.world.games.specs)
        )
        if len(self.table.players) + len(change.joining) - len(change.leaving) > most:
            return (it for it in [say("setup.too_many", most=most)])
        return None


_MOVES: dict[str, Move] = {
    "just-start": Lobby.just_start,
    "you-pick": Lobby.you_pick,
    "difference": Lobby.explain,
    "start-again": Lobby.start_again,
    "switch-game": Lobby.switch_game,
    **{intent: STANDING.moves[intent] for intent in ("rules", "hello")},
}
_PHASE = Phase(
    (
        Moves("always", {"undo": Lobby.go_back}, standing=True),
        seating.moves(Lobby.reseat, Lobby.objection),
        Moves("lobby", _MOVES, standing=True),
    ),
    help=saying("host.help_setup"),
    insists=True,
    refusal="setup.not_now",
)
