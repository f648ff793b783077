"""Announces and amends Xs and rounds."""

from typing import TYPE_CHECKING

from voicehost.core.inputs import Utterance
from voicehost.core.outputs import Earcon
from voicehost.games.draw_the_line import rules
from voicehost.games.draw_the_line.rules import Decided, Forgiven, TurnTaken
from voicehost.language.understanding.intents import Intent

if TYPE_CHECKING:
    from voicehost.games.draw_the_line.round import DrawTheLine


class Results:
    def __init__(self, game: "DrawTheLine") -> None:
        self.game = game
        self.talk = game.talk
        game.handlers |= {
            "accept": self._accept,
            "reject": self._reject,
            "hint": lambda *_: (
                self._hint() if game.state.word.misses else self.talk.say("draw-the-line.no_hint_yet")
            ),
            "give-up": lambda heard, _: self.talk.confirm(
                heard, self.talk.line("draw-the-line.confirm_give_up"), lambda: self.close(None)
            ),
            "spoiled": lambda heard, _: self.talk.confirm(
                heard, self.talk.line("draw-the-line.confirm_spoiled"), self.spoil
            ),
        }

    def right(self, team: str, said: str) -> None:
        self.talk.cue(Earcon.RIGHT)
        self.talk.say("draw-the-line.right" if said else "draw-the-line.accepted", team=team, said=said)
        self.close(team)

    def wrong(self, team: str, said: str) -> None:
        game, talk = self.game, self.talk
        game.record(rules.Missed(team, said))
        game.round_event()
        talk.cue(Earcon.WRONG)
        talk.say("draw-the-line.wrong" if said else "draw-the-line.wrong_unheard", team=team, said=said)
        talk.say("draw-the-line.xs", count=game.state.errors[team])
        if not game.state.standing:
            self.close(None)
            return
        if team not in game.state.standing:
            talk.say("draw-the-line.benched", team=team)
        self._hint()

    def _hint(self) -> None:
        card = self.game.card
        if card is None:
            self.talk.say("draw-the-line.read_hint")
        elif card.hint:
            self.talk.say("draw-the-line.hint", hint=card.hint)

    def close(self, winner: str | None) -> None:
        game = self.game
        if game.card:
            game.reveal(game.card)
            game.guesser.trace_reveal(game.card)
        for fact in rules.close(game.state, winner):
            game.record(fact)
            if isinstance(fact, TurnTaken):
                key = "draw-the-line.no_icons" if fact.icons is None else "draw-the-line.icons_used"
                self.talk.say(key, team=fact.team, count=fact.icons)
            elif isinstance(fact, Decided):
                self._announce(fact)
        game.go_on()

    def _announce(self, result: Decided) -> None:
        self.talk.say(
            "draw-the-line.won" if result.winner else "draw-the-line.nobody_won", team=result.winner
        )
        if result.winner and not self.game.state.over:
            self.game.say_scores()

    def _replay(self, key: str) -> None:
        self.talk.say(key)
        if self.game.card:
            self.game.reveal(self.game.card)
        self.game.record(rules.Replayed())
        self.game.go_on()

    def spoil(self) -> None:
        self._replay("draw-the-line.spoiled")

    def dead_heat(self) -> None:
        self._replay("draw-the-line.dead_heat")

    def _may_overrule(self, heard: Utterance) -> bool:
        """Only those who knew the word can judge a guess (D10)."""
        state = self.game.state
        round_ = state.round if self.game.racing else state.round - 1
        judges = [team.players[round_ % len(team.players)] for team in state.teams]
        if heard.speaker in self.talk.table.names and heard.speaker not in judges:
            self.talk.say("draw-the-line.sketchers_rule")
            return False
        return True

    def _accept(self, heard: Utterance, intent: Intent) -> None:
        game, state = self.game, self.game.state
        result = state.amendable
        if not game.racing and result is None:
            self.talk.say("draw-the-line.nothing_to_overrule")
            return
        word = state.word if game.racing else state.previous
        named = game.team_of(heard, intent) if intent.slots else None
        own = game.team_of(heard)
        misses = [miss for miss in word.misses if named in (None, miss.team)]
        miss = next((it for it in reversed(misses) if it.team == own), misses[-1] if misses else None)
        team = named or (miss.team if miss else None)
        if team is None or (game.racing and team not in state.playing):
            self.talk.say("draw-the-line.accept_whose", team=state.playing[0])
            return

        def act() -> None:
            self.talk.cue(Earcon.RIGHT)
            self.talk.say("draw-the-line.accepted", team=team)
            game.accepted(game.card_at(word.card), miss.said if miss else "")
            if result is None:
                self.close(team)
            else:
                self._amend(Decided(result.round, result.card, team))

        if result and result.winner == team:
            self.talk.say("host.no_change")
        elif self._may_overrule(heard):
            self.talk.confirm(heard, self.talk.line("draw-the-line.confirm_accept", team=team), act)

    def _reject(self, heard: Utterance, intent: Intent) -> None:
        result = self.game.state.amendable
        named = self.game.team_of(heard, intent) if intent.slots else None
        if result is None or result.winner is None or named not in (None, result.winner):
            self.talk.say("draw-the-line.nothing_to_overrule")
        elif self._may_overrule(heard):
            text = self.talk.line("draw-the-line.confirm_reject", team=result.winner)
            self.talk.confirm(heard, text, lambda: self._amend(Decided(result.round, result.card, None)))

    def _amend(self, result: Decided) -> None:
        self.game.record(result)
        self._announce(result)
        self.game.go_on()

    def undo(self) -> None:
        game, talk = self.game, self.talk
        fact = rules.undo(game.state)
        if fact is None:
            talk.say("host.nothing_to_undo")
            return
        game.record(fact)
        if isinstance(fact, Forgiven):
            talk.say("draw-the-line.undone_x", team=fact.team, count=game.state.errors[fact.team])
        elif isinstance(fact, rules.TurnVoided):
            talk.say("draw-the-line.undone_turn")
        else:
            talk.say("draw-the-line.undone_round")
            game.say_scores()
        if game.racing:
            game.round_event()
        else:
            game.go_on()
