"""A turn of Listen Up!, from the leader's card to "finished"."""

from dataclasses import replace

from voicehost.conversation import timer
from voicehost.conversation.game import Game
from voicehost.conversation.talk import Talk
from voicehost.core.card import Card, Kind
from voicehost.core.clock import Clocked, NotYet
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect
from voicehost.core.outputs import Earcon, Rehearse
from voicehost.core.pile import Pile
from voicehost.core.records import SavedGame
from voicehost.games.listen_up import rules
from voicehost.games.listen_up.answers import Answers
from voicehost.games.listen_up.leader import Leader
from voicehost.games.listen_up.referee import Referee
from voicehost.games.listen_up.results import Results
from voicehost.games.listen_up.rules import Phase
from voicehost.language.understanding import phases
from voicehost.language.understanding.intents import Intent

_BETWEEN_TURNS = ("always", "calls", "amending", "amend-deck")


class ListenUp(Game[rules.State]):
    def __init__(self, talk: Talk, saved: SavedGame) -> None:
        opened = saved.opened
        state = rules.start(opened.table.names, (card.kind for card in opened.cards), Pile(opened.seed))
        super().__init__(talk, saved, state, rules.apply)
        self.leader = Leader(self)
        self.referee = Referee(self)
        self.answers = Answers(self)
        self.results = Results(self)
        self.handlers |= {
            "ready": self._ready,
            "kind": self._kind,
            "not-yet": self._not_yet,
            "not-the-word": lambda *_: talk.speak(talk.line("listen-up.say_finished"), unhurried=True),
            "too-late": lambda heard, intent: talk.say("listen-up.too_late", name=talk.named(heard, intent)),
            "new-card": self._new_card,
            "finished": lambda heard, _: self.finish() if self.from_leader(heard) else None,
        }

    @property
    def card(self) -> Card | None:
        return self.card_at(self.state.card)

    @property
    def left(self) -> float | None:
        return self.state.left if self.state.phase is Phase.DESCRIBING else None

    def from_leader(self, heard: Utterance) -> bool:
        """Whether the leader may have said it; anyone else is told whose move it is."""
        if heard.speaker not in (None, self.state.leader):
            self.talk.say("listen-up.leader_only", leader=self.state.leader)
            return False
        return True

    def phase_listen(self) -> Expect:
        match self.state.phase:
            case Phase.READY:
                own = ("own-kind",) if self.card is None else ()
                steps = ("step-by-step",) if self.leader.stepping else ()
                return Expect((*_BETWEEN_TURNS, "leading", *own, *steps))
            case Phase.DESCRIBING:
                return replace(phases.DESCRIBING, keep_voice=True)
            case Phase.ANSWERING:
                return replace(self.answers.listen(), keep_voice=True)
            case Phase.OVER:
                return Expect((*_BETWEEN_TURNS, "over"))

    def overhear(self, heard: Utterance, intent: Intent | None) -> bool:
        if self.state.phase is Phase.DESCRIBING:
            self.referee.overhear(heard)
            return True
        return self.state.phase is Phase.ANSWERING and self.answers.overhear(heard, intent)

    def go_on(self) -> None:
        self.talk.question = None
        if self.state.over:
            self.announce_winners()
            return
        own = self.talk.table.player(self.state.leader).channel is Channel.OWN
        changed_box = self.state.phase is Phase.READY and own != (self.card is None)
        if not self.state.dealt or changed_box:
            self.record(rules.deal(self.state, own_cards=own))
            self.leader.forget()
            self.referee.forget()
        self.prompt()

    def prompt(self) -> None:
        talk, state = self.talk, self.state
        match state.phase:
            case Phase.READY:
                if state.kind is None:
                    talk.say("listen-up.own_turn", leader=state.leader)
                else:
                    talk.say("listen-up.turn", leader=state.leader, kind=self._kind_words(state.kind))
                    talk.speak(self.leader.invitation())
                talk.prompt("ready", state.leader)
            case Phase.DESCRIBING:
                talk.say("listen-up.carry_on", leader=state.leader)
                talk.prompt("description", state.leader)
            case Phase.ANSWERING:
                self.answers.go_on()
            case Phase.OVER:
                talk.say("host.play_again")

    def awaits_reply(self) -> bool:
        return self.state.phase is Phase.ANSWERING or (
            self.state.phase is Phase.READY and not self.state.seen
        )

    def _kind_words(self, kind: Kind) -> str:
        return self.talk.line(f"listen-up.kind_{kind}")

    def _kind(self, heard: Utterance, intent: Intent) -> None:
        if self.from_leader(heard):
            kind = Kind(intent.slots["kind"])
            self.record(rules.KindCalled(kind))
            self.talk.say("listen-up.own_kind", kind=self._kind_words(kind))
            self.talk.prompt("ready", self.state.leader)

    def _ready(self, heard: Utterance, _: Intent) -> None:
        talk, state = self.talk, self.state
        if not self.from_leader(heard):
            return
        if state.kind is None:
            talk.say("listen-up.kind_first", leader=state.leader)
            return
        talk.question = None
        self.record(rules.begin(state, talk.table.house))
        timer.start(talk, self.left)
        if self.left is None:
            talk.say("listen-up.describe", leader=state.leader)
        else:
            talk.say("listen-up.describe_timed", time=timer.in_words(talk, self.left))
        talk.prompt("description", state.leader)
        likely = (line("listen-up.pencils_down", brief=brief) for brief in (False, True))
        talk.outputs.append(Rehearse(tuple(likely)))

    def finish(self) -> None:
        self.talk.question = None
        self.record(rules.Finished())
        self.talk.cue(Earcon.HEARD, at_once=True)
        self.answers.open()

    def time_up(self) -> None:
        self.record(rules.Finished())
        self.talk.say("host.time_up")
        self.answers.open()

    def _not_yet(self, heard: Utterance, _: Intent) -> None:
        if self.state.phase is Phase.DESCRIBING:
            # Going back would refill a speed card's clock, so only its leader may.
            if not self.from_leader(heard):
                return
        elif self.state.answers or self.state.revealed:
            self.talk.say("listen-up.answers_begun")
            return
        elif self.state.left == 0:
            self.talk.say("listen-up.out_of_time")
            return
        self.record(NotYet())
        self.go_on()

    def extend(self) -> None:
        state = self.state
        if (
            state.phase is Phase.ANSWERING
            and state.left is not None
            and not (state.answers or state.revealed)
        ):
            self.record(NotYet())
            self.talk.prompt("description", state.leader)
        super().extend()

    def _new_card(self, heard: Utterance, _: Intent) -> None:
        if self.from_leader(heard):
            self.record(rules.deal(self.state, own_cards=self.card is None))
            self.leader.forget()
            self.talk.say("listen-up.new_card")
            self.prompt()

    def house_changed(self) -> None:
        if self.left is not None and not self.talk.table.house.timer:
            self.record(Clocked(None))
        if self.state.phase in (Phase.READY, Phase.ANSWERING):
            self.go_on()

    def undo(self) -> None:
        state = self.state
        if state.phase is Phase.ANSWERING and state.answers and not state.revealed:
            self.answers.withdraw(state.answers[-1].player)
        else:
            self.results.undo()

    def say_turn(self) -> None:
        state = self.state
        if state.over:
            self.talk.say("host.game_is_over")
            return
        self.talk.say("listen-up.whose_turn", leader=state.leader, turn=state.turn + 1, turns=state.turns)
        if state.phase is Phase.ANSWERING:
            self.answers.go_on()

    def help(self) -> None:
        state = self.state
        if state.phase is Phase.ANSWERING:
            self.answers.help()
            return
        own = state.phase is Phase.READY and self.card is None
        self.talk.say(f"listen-up.help_{'own' if own else state.phase}", leader=state.leader)
        if not state.over:
            self.leader.help()
        if state.amendable:
            self.talk.say("listen-up.help_amend")
