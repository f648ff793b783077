"""Announces and amends what turns and penalties do to the scores."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from voicehost.core.grammar import listed
from voicehost.core.inputs import Utterance
from voicehost.core.outputs import Earcon
from voicehost.games.listen_up import rules
from voicehost.games.listen_up.rules import Adjusted, Ending, Phase, Reason, Scored
from voicehost.language.understanding.intents import Intent

if TYPE_CHECKING:
    from voicehost.games.listen_up.turn import ListenUp


class Results:
    def __init__(self, game: "ListenUp") -> None:
        self.game = game
        self.talk = game.talk
        game.handlers |= {
            "accept": lambda heard, intent: self._overrule(heard, intent, right=True),
            "reject": lambda heard, intent: self._overrule(heard, intent, right=False),
            "false-information": self._false_information,
            "asked": self._report_question,
            "named": self._report_answer,
            "give-point": lambda heard, intent: self._point(heard, intent, 1),
            "take-point": lambda heard, intent: self._point(heard, intent, -1),
            "trace": lambda *_: self._trace(),
        }

    @property
    def _live(self) -> bool:
        return self.game.state.phase in (Phase.DESCRIBING, Phase.ANSWERING)

    def _turn(self) -> Scored | None:
        """The turn that a call is about: the one in play, or the last while it can be amended."""
        turn = rules.in_play(self.game.state) if self._live else self.game.state.amendable
        if turn is None:
            self.talk.say("listen-up.nothing_to_amend")
        return turn

    def _rule(self, fact: Scored | Adjusted | rules.Undone) -> None:
        """Save a ruling, and announce exactly what it changed."""
        before = self.game.state.scores
        self.game.record(fact)
        order = fact.points if isinstance(fact, Scored) else ()
        scores = self.game.state.scores
        self.talk.say_points({name: scores[name] - before[name] for name in (*order, *scores)})

    def _end(self, result: Scored) -> None:
        game = self.game
        self._rule(result)
        if not game.state.over and not self.talk.preferences.brief:
            game.say_scores()
        game.go_on()

    def _reveal(self) -> None:
        game = self.game
        if self._live and game.card and not game.state.revealed:
            game.reveal(game.card)

    def score(self, right: Iterable[str]) -> None:
        game, talk = self.game, self.talk
        result = rules.answered(game.state, rules.in_play(game.state), right)
        self._reveal()
        talk.cue(Earcon.RIGHT if result.right else Earcon.WRONG)
        heard = [answer for answer in result.answers if not answer.unheard]
        for answer in heard:
            verdict = "right" if answer.player in result.right else "wrong" if answer.said else "passed"
            talk.say(f"listen-up.{verdict}", name=answer.player, said=answer.said)
        if others := [name for name in result.right if all(answer.player != name for answer in heard)]:
            talk.say("listen-up.got_it", names=listed(others))
        for answer in heard:
            if answer.lookalike and answer.player not in result.right:
                talk.say("listen-up.lookalike", name=answer.player, said=answer.said)
        if game.card and any(player.by_ear for player in talk.table.players):
            game.trace(game.card)
        self._end(result)

    def _trace(self) -> None:
        last = self.game.state.last
        card = self.game.card_at(last.card) if last else None
        # After a reshuffle the last card may be on top again.
        if card and card.picture and card != self.game.card:
            self.game.trace(card)
        else:
            self.talk.say("listen-up.no_picture")

    def _adjust(self, fact: Adjusted) -> None:
        self.talk.cue(Earcon.PENALTY if fact.points < 0 else Earcon.RIGHT)
        self.talk.say(f"listen-up.because_{fact.reason}", name=fact.player)
        self._rule(fact)
        if self.game.state.over:
            self.game.announce_winners()

    def question(self, name: str) -> None:
        self._adjust(rules.question(name))

    def foul(self) -> None:
        self._adjust(rules.foul(self.game.state))

    def spoil(self, *, by_leader: bool = True) -> None:
        self.talk.say("listen-up.spoiled" if by_leader else "listen-up.out", leader=self.game.state.leader)
        self.game.record(rules.Spoiled())
        self.game.go_on()

    def named_early(self, name: str) -> None:
        if turn := self._turn():
            self.talk.cue(Earcon.PENALTY)
            self.talk.say("listen-up.named_early", name=name)
            self._reveal()
            self._end(rules.named_early(self.game.state, turn, name, self.talk.table.house))

    def said_answer(self, name: str | None) -> None:
        if name in self.game.state.artists:
            self.named_early(name)
        else:
            self.spoil(by_leader=name is not None)

    def _is_artist(self, name: str | None, turn: Scored) -> bool:
        leader = self.game.state.leader_of(turn.turn)
        if name == leader:
            self.talk.say("listen-up.was_leader", leader=leader)
        return name not in (None, leader)

    def _report_question(self, heard: Utterance, intent: Intent) -> None:
        name = self.talk.named(heard, intent)
        if (turn := self._turn()) and self._is_artist(name, turn) and name:
            text = self.talk.line("listen-up.confirm_question", name=name)
            self.talk.confirm(heard, text, lambda: self.question(name))

    def _report_answer(self, heard: Utterance, intent: Intent) -> None:
        name = self.talk.named(heard, intent)
        if (turn := self._turn()) and name and (self._live or self._is_artist(name, turn)):
            act = self.said_answer if self._live else self.named_early
            self.talk.confirm(heard, self.talk.line("listen-up.confirm_named", name=name), lambda: act(name))

    def _false_information(self, heard: Utterance, _: Intent) -> None:
        if (turn := self._turn()) is None:
            return
        leader = self.game.state.leader_of(turn.turn)

        def act() -> None:
            self.talk.cue(Earcon.PENALTY)
            self.talk.say("listen-up.false_information", leader=leader)
            self._reveal()
            self._end(rules.false_information(self.game.state, turn))

        if turn.ending is Ending.FALSE_INFORMATION:
            self.talk.say("host.no_change")
        else:
            self.talk.confirm(heard, self.talk.line("listen-up.confirm_false", leader=leader), act)

    def _overrule(self, heard: Utterance, intent: Intent, *, right: bool) -> None:
        game, turn = self.game, self._turn()
        if turn is None:
            return
        wrong = [answer.player for answer in turn.answers if answer.said and answer.player not in turn.right]
        name = self.talk.named(heard, intent) if intent.slots else wrong[0] if len(wrong) == 1 else None
        if name is None:
            self.talk.say("host.name_the_player")
        if name is None or not self._is_artist(name, turn):
            return
        verb = "accept" if right else "reject"

        def act() -> None:
            self.talk.say(f"listen-up.{verb}ed", name=name)
            if right:
                said = next((answer.said for answer in turn.answers if answer.player == name), "")
                game.accepted(game.card_at(turn.card), said)
            others = [it for it in turn.right if it != name]
            self._end(rules.answered(game.state, turn, [*others, name] if right else others))

        if turn.ending in (Ending.NAMED_EARLY, Ending.FALSE_INFORMATION):
            self.talk.say("listen-up.turn_was_stopped")
        elif (name in turn.right) == right:
            self.talk.say("host.no_change")
        else:
            self.talk.confirm(heard, self.talk.line(f"listen-up.confirm_{verb}", name=name), act)

    def _point(self, heard: Utterance, intent: Intent, points: int) -> None:
        if name := self.talk.named(heard, intent):
            text = self.talk.line(
                "listen-up.confirm_give" if points > 0 else "listen-up.confirm_take", name=name
            )
            self.talk.confirm(heard, text, lambda: self._adjust(Adjusted(name, points, Reason.TABLE)))

    def undo(self) -> None:
        game, talk, state = self.game, self.talk, self.game.state
        undone = rules.undo(state)
        if undone is None:
            talk.say("host.nothing_to_undo")
            return
        match state.rulings[-1].fact:
            case Adjusted(player=name, reason=reason):
                talk.say(f"listen-up.undone_{reason}", name=name)
            case Scored(turn=turn):
                talk.say("listen-up.undone_turn", leader=state.leader_of(turn))
            case _:
                talk.say("listen-up.undone_spoiled")
        self._rule(undone)
        if undone.turn != state.turn or game.state.over:
            game.go_on()
