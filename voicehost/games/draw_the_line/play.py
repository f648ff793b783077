"""A game of Draw the Line in progress: its state, and what the host has in mind beside it."""

from dataclasses import dataclass

from voicehost.conversation.flows import Flow, event, say
from voicehost.conversation.game import Game
from voicehost.conversation.structure import Evening, GameSpec
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command
from voicehost.core.outputs import Event
from voicehost.core.pad import Page, pad
from voicehost.core.records import SavedGame
from voicehost.games.draw_the_line.rules import Stage, State


@dataclass
class Guess:
    start: float  # of the first try, kept when it is asked again
    heard: Utterance
    team: str | None
    earlier: tuple[Utterance, ...] = ()  # the tries that were asked for again


class DrawTheLine(Game[State]):
    def __init__(self, spec: GameSpec, evening: Evening, saved: SavedGame) -> None:
        super().__init__(spec, evening, saved)
        self.pending: list[Guess] = []  # not yet ruled on, the earliest first
        self.ruled: dict[str, Guess] = {}  # each team's latest wrong guess
        self.unclaimed = 0  # guesses in a row that no team owned
        self.speech_since: float | None = None
        self.warned: dict[str, float] = {}  # when each team last was, for stray words
        self.turn = self.state.round  # a place among the teams, when they take turns
        self.called_at: float | None = None  # when the team whose turn it is gave its number
        self.moved: dict[str, tuple[bool, float]] = {}  # whether its Sketcher last said next, and when

    def forget_race(self) -> None:
        self.pending, self.ruled, self.warned = [], {}, {}

    @property
    def card(self) -> Card | None:
        return self.card_at(self.state.word.card)

    @property
    def racing(self) -> bool:
        return self.state.phase is Stage.RACING

    @property
    def left(self) -> float | None:
        return self.state.word.left if self.racing else None

    @property
    def own_microphones(self) -> bool:
        return self.evening.world.equipment.microphones >= len(self.state.teams)

    @property
    def sketchers(self) -> list[str]:
        return self.state.holders

    @property
    def guessers(self) -> list[str]:
        return self.state.all_guessers

    @property
    def taking_turns(self) -> bool:
        return self.table.house.take_turns and len(self.state.standing) > 1

    @property
    def turn_team(self) -> str:
        teams = self.state.teams
        order = (teams[(self.turn + seat) % len(teams)].name for seat in range(len(teams)))
        return next(team for team in order if team in self.state.standing)

    @property
    def awaited(self) -> tuple[str, ...]:
        return (self.turn_team,) if self.racing and self.taking_turns else ()

    def by_ear(self, names: list[str]) -> list[str]:
        return [name for name in names if self.table.player(name).by_ear]

    def listener(self, channel: Channel) -> str | None:
        """Who has the earpiece or the screen for this race. A Sketcher needs it most."""
        names = self.by_ear([*self.sketchers, *self.guessers])
        return next((name for name in names if self.table.player(name).channel is channel), None)

    def page_of(self, name: str) -> Page:
        return pad().pages[self.state.pages[self.state.team_of(name)] - 1]

    def team_of(self, said: Utterance | Command) -> str | None:
        """The team that an utterance names or certainly came from. A phone plays for its own alone."""
        heard = said if isinstance(said, Utterance) else said.heard
        slots = (
            said.slots if isinstance(said, Command) and (said.addressed or not heard.source.private) else {}
        )
        if name := slots.get("team") or slots.get("name") or heard.speaker:
            return self.state.team_of(name) if name in self.table.names else name
        channel = heard.source.channel
        if self.own_microphones and channel is not None and channel < len(self.state.teams):
            return self.state.teams[channel].name
        return None

    def miming_team(self, said: Utterance | Command) -> str | None:
        """The team that miming belongs to, if that is certain."""
        standing = self.state.standing
        only = standing[0] if len(standing) == 1 else self.turn_team if self.taking_turns else None
        return self.team_of(said) or only

    def round_event(self) -> Event:
        state = self.state
        teams = {team.name: list(team.players) for team in state.teams}
        return event("round", sketchers=state.sketchers, pages=state.pages, errors=state.errors, teams=teams)

    def welcome_back(self) -> Flow:
        yield self.round_event()
        yield from self.say_scores()

    def say_scores(self, *_: object) -> Flow:
        yield say("draw-the-line.scores", scores=self.tally(self.state.scores))
        if self.racing and self.state.word.misses:
            yield say("draw-the-line.errors", errors=self.tally(self.state.errors))
