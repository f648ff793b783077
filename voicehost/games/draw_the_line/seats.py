"""Players come and go, change teams and take over as Sketcher, at any moment of Draw the Line."""

from collections.abc import Iterator
from dataclasses import dataclass

from voicehost.conversation import ending, seating
from voicehost.conversation.flows import Dismiss, Flow, Line, confirm, event, say
from voicehost.conversation.seating import Change
from voicehost.conversation.structure import Moves
from voicehost.core.meanings import Command
from voicehost.core.seats import as_one
from voicehost.core.table import Team
from voicehost.games.draw_the_line import rules
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.rules import Regrouped, State
from voicehost.games.draw_the_line.set_up import free_colours

SMALLEST, LARGEST = rules.TEAM_SIZES


@dataclass
class _Teams:
    """The teams while they are being changed. A Sketcher who stays in a team stays its Sketcher."""

    members: dict[str, list[str]]
    sketchers: dict[str, str]

    @classmethod
    def of(cls, state: State) -> "_Teams":
        return cls({team.name: list(team.players) for team in state.teams}, state.sketchers)

    @property
    def fact(self) -> Regrouped:
        teams = tuple(Team(name, tuple(players)) for name, players in self.members.items())
        kept = {it.name: self.sketchers.get(it.name) for it in teams}
        return Regrouped(
            teams,
            {it.name: next((p for p in it.players if p == kept[it.name]), it.players[0]) for it in teams},
        )

    def by_size(self) -> list[str]:
        return sorted(self.members, key=lambda team: len(self.members[team]))

    def spare_guesser(self) -> str:
        team = self.by_size()[-1]
        name = next(it for it in reversed(self.members[team]) if it != self.sketchers.get(team))
        self.members[team].remove(name)
        return name

    def join(self, name: str, colour: str, team: str | None = None) -> None:
        team = team or self.by_size()[0]
        if len(self.members[team]) < LARGEST:
            self.members[team].append(name)
        else:
            self.members[colour] = [self.spare_guesser(), name]

    def leave(self, name: str) -> None:
        """A team that is left with one takes a Guesser from a team of three, or else joins another."""
        team = next(team for team, players in self.members.items() if name in players)
        self.members[team].remove(name)
        if len(self.members[team]) < SMALLEST:
            if len(self.members[self.by_size()[-1]]) > SMALLEST:
                self.members[team].append(self.spare_guesser())
            else:
                self.join(self.members.pop(team)[0], "")


def _steps(game: DrawTheLine, change: Change) -> Iterator[Regrouped]:
    """One fact a player. Whoever comes as another goes takes that one's place."""
    teams, colours = _Teams.of(game.state), free_colours(game.language, game.table)
    for place, name in enumerate(change.joining):
        leaving = change.leaving[place : place + 1]
        team = next(
            (
                it
                for it, players in teams.members.items()
                if ({*leaving} & {*players} or it == change.team) and len(players) < LARGEST
            ),
            None,
        )
        teams.join(name, next(it for it in colours if it not in (*teams.members, *change.joining)), team)
        yield teams.fact
    for name in change.leaving:
        teams.leave(name)
        yield teams.fact


def carry_on(game: DrawTheLine, before: State) -> Flow:
    state = game.state
    if state.teams != before.teams:
        for team in (team for team in state.teams if team not in before.teams):
            yield say("host.team", team=team.name, names=team.players)
    if before.word.seen and not state.word.seen and not state.over:
        yield say("draw-the-line.word_put_aside")
    same = (state.phase, state.sketchers, state.word.dealt) == (before.phase, before.sketchers, True)
    if game.racing or same or (state.over and before.over):
        yield game.round_event()
        game.pending = [it for it in game.pending if it.team in (None, *state.scores)]
    else:
        yield Dismiss()
        yield from game.go_on()


def _reseat(game: DrawTheLine, change: Change) -> Flow:
    before = game.state
    yield from game.record(*[change.renaming] if change.renaming else as_one(_steps(game, change)))
    if game.state.scores == before.scores:
        yield event("scores", scores=game.state.scores)
    yield from seating.announce(change)
    yield from carry_on(game, before)


def _objection(game: DrawTheLine, change: Change) -> Flow | None:
    count, most = len(game.table.players) + len(change.joining), LARGEST * rules.MOST_TEAMS
    if count > most:
        return game.tell(say("setup.too_many", most=most))
    if count - len(change.leaving) < (fewest := SMALLEST * rules.FEWEST_TEAMS):
        return ending.offer_to_finish(game, say("seats.too_few", fewest=fewest), change)
    return None


def _catch(game: DrawTheLine, change: Change) -> Line | None:
    """The table is asked before a team is broken up."""
    after = [game.state.teams, *(step.teams for step in _steps(game, change))][-1]
    now = {name: team.name for team in after for name in team.players}
    gone = (team for team in game.state.teams if team.name not in now.values())
    if alone := next((name for team in gone for name in team.players if name in now), None):
        return say("draw-the-line.confirm_break_up", leaving=change.leaving, name=alone, team=now[alone])
    return None


def _regroup(game: DrawTheLine, command: Command, teams: _Teams, key: str, **values: object) -> Flow:
    before, question = game.state, say(f"draw-the-line.confirm_{key}", **values)
    if (before.over and command.sure) or (yield from confirm(command, question)):
        if game.state.teams != before.teams:  # another change came first
            yield say("host.no_change")
            return
        before = game.state
        yield from game.record(teams.fact)
        yield from carry_on(game, before)


def _swap(game: DrawTheLine, command: Command) -> Flow:
    """Two players change places. One alone goes to the team that is named, if both can bear it."""
    state, teams, names = game.state, _Teams.of(game.state), command.named
    target = command.slots.get("team")
    if len(names) == 2 and "together" in command.slots:
        mates = [it for it in teams.members[state.team_of(names[0])] if it != names[0]]
        if names[1] in mates:
            return (yield from game.tell(say("host.no_change")))
        names = (mates[-1], names[1])
    if len(names) == 2:
        places = {names[0]: names[1], names[1]: names[0]}
        teams.members = {team: [places.get(it, it) for it in them] for team, them in teams.members.items()}
        if state.team_of(names[0]) == state.team_of(names[1]):
            teams.members = _Teams.of(state).members
        teams.sketchers = {team: places.get(it, it) for team, it in teams.sketchers.items()}
        yield from _regroup(game, command, teams, "swap", names=names)
    elif len(names) == 1 and target and target != (own := state.team_of(names[0])):
        teams.members[own].remove(names[0])
        if len(teams.members[own]) < SMALLEST or len(teams.members[target]) == LARGEST:
            teams.members[own].append(other := state.guessers(target)[-1])
            teams.members[target].remove(other)
        teams.members[target].append(names[0])
        yield from _regroup(game, command, teams, "move", name=names[0], team=target)
    else:
        yield say("draw-the-line.swap_whom", names=[team.players[-1] for team in state.teams[:2]])


def _sketches(game: DrawTheLine, command: Command) -> Flow:
    """In "Ben instead of Ada", it is whoever does not sketch yet."""
    state, teams = game.state, _Teams.of(game.state)
    named = yield from seating.ask_whom(game, command)
    if names := [name for name in named if name not in state.sketchers.values()]:
        teams.sketchers |= {state.team_of(name): name for name in reversed(names)}
        yield from _regroup(game, command, teams, "sketches", names=names)
    elif named:
        yield say("draw-the-line.sketches_already", name=named[0])


def _skip(game: DrawTheLine, command: Command) -> Flow:
    state, teams = game.state, _Teams.of(game.state)
    for name in (yield from seating.ask_whom(game, command))[:1]:
        if name != state.sketchers[team := state.team_of(name)]:
            yield say("draw-the-line.not_sketching", name=name)
        else:
            teams.sketchers[team] = state.guessers(team)[0]
            yield from _regroup(game, command, teams, "sketches", names=[teams.sketchers[team]])


SEATS = seating.moves(_reseat, _objection, _catch)
ORDER = Moves("order", {"skip-turn": _skip}, when=lambda game: not game.state.over, standing=True)
TEAMS = Moves("teams", {"swap": _swap, "sketches": _sketches}, standing=True)
