"""Follows each team's icon numbers. They never change the score, and draw no comment."""

from typing import TYPE_CHECKING

from voicehost.core.inputs import Utterance
from voicehost.games.draw_the_line import rules
from voicehost.language.understanding.intents import Intent
from voicehost.language.understanding.reading import read_numbers
from voicehost.language.words.matching import match
from voicehost.language.words.numbers import number

if TYPE_CHECKING:
    from voicehost.games.draw_the_line.round import DrawTheLine

MIME = 12.0  # seconds that a team keeps its turn after its number, unless its Guesser says "next"


class Icons:
    def __init__(self, game: "DrawTheLine") -> None:
        self.game = game
        self.talk = game.talk
        self._turn = game.state.round  # a place among the teams, when they take turns
        self._called_at: float | None = None  # when the team whose turn it is gave its number
        game.handlers |= {
            "team-number": self._team_number,
            "next": self._next,
            "again": self._again,
            "where": self._where,
        }

    @property
    def _taking_turns(self) -> bool:
        return self.talk.table.house.take_turns and len(self.game.state.standing) > 1

    @property
    def _turn_team(self) -> str:
        state = self.game.state
        order = (state.teams[(self._turn + seat) % len(state.teams)].name for seat in range(len(state.teams)))
        return next(team for team in order if team in state.standing)

    def whose(self, heard: Utterance, intent: Intent | None = None) -> str | None:
        """The team that miming belongs to, if that is certain."""
        standing = self.game.state.standing
        only = standing[0] if len(standing) == 1 else self._turn_team if self._taking_turns else None
        return self.game.team_of(heard, intent) or only

    def start(self) -> None:
        self._turn, self._called_at = self.game.state.round, None
        self.call_turn()

    def call_turn(self) -> None:
        if self._taking_turns:
            self.talk.say("draw-the-line.team_turn", team=self._turn_team)

    def tick(self) -> None:
        if self._called_at is not None and self.talk.now - self._called_at > MIME and not self.talk.question:
            self._pass_turn()

    def _pass_turn(self) -> None:
        self._called_at = None
        if self._taking_turns:
            self._turn = [team.name for team in self.game.state.teams].index(self._turn_team) + 1
            self.call_turn()

    def _due(self, heard: Utterance) -> list[int]:
        """The numbers that may come next. A right guess is never lost to one."""
        state, team = self.game.state, self.whose(heard)
        if self.game.card and match(heard.text, self.game.card).correct:
            return []
        return [rules.next_number(state.numbers(one)) for one in ([team] if team else state.standing)]

    def overhear(self, heard: Utterance) -> bool:
        numbers = read_numbers(heard, self._due(heard))
        if not numbers or heard.speaker in self.game.guessers:
            return bool(numbers)
        if self._taking_turns and self._called_at is not None and self.game.team_of(heard) is None:
            if heard.spoken:
                return True  # the same Sketcher again, or the next one early: nobody can tell
            self._pass_turn()
        self._place(self.whose(heard), numbers)
        return True

    def _team_number(self, heard: Utterance, intent: Intent) -> None:
        self._place(self.whose(heard, intent), [number(intent.slots["number"]) or 0])

    def _place(self, team: str | None, numbers: list[int]) -> None:
        if team is None or team not in self.game.state.standing:
            return
        for said in filter(rules.is_icon_number, numbers):
            call = rules.call(self.game.state, team, said)
            self.game.record(call)
            self.talk.event("icon", team=team, number=said, move=call.move.value)
            if self._taking_turns and team == self._turn_team:
                self._called_at = self.talk.now

    def _next(self, heard: Utterance, intent: Intent) -> None:
        team = self.whose(heard, intent)
        self.talk.event("request", team=team, wants="next", number=None)
        self.game.sketcher.move(team, 1, intent)
        if self._taking_turns and team == self._turn_team:
            self._pass_turn()

    def _again(self, heard: Utterance, intent: Intent) -> None:
        team, wanted = self.whose(heard, intent), number(intent.slots.get("number", ""))
        self.talk.event("request", team=team, wants="again", number=wanted)
        self.game.sketcher.again(team, wanted, intent)

    def _where(self, heard: Utterance, intent: Intent) -> None:
        state, asking = self.game.state, self.game.team_of(heard, intent)
        for team in [asking] if asking else state.standing:
            if numbers := state.numbers(team):
                self.talk.say("draw-the-line.where", team=team, number=numbers[-1])
            else:
                self.talk.say("draw-the-line.nowhere", team=team)
        if not state.word.calls and self.whose(heard, intent) is None:
            self.talk.say("draw-the-line.how_to_be_followed", team=state.standing[0])
