"""Listens to a description for things, questions, early answers and "finished"."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from voicehost.conversation.talk import Question
from voicehost.core.grammar import listed
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect
from voicehost.core.outputs import Earcon, Replay
from voicehost.core.text import UNKNOWN
from voicehost.games.listen_up.rules import Phase
from voicehost.language.descriptions.referee import Notice, Strictness, notice
from voicehost.language.understanding.intents import Intent

if TYPE_CHECKING:
    from voicehost.games.listen_up.turn import ListenUp

WHO = Expect(("always", "who"))
PATIENCE = 8.0  # seconds; an overheard question that nobody owns up to costs nothing
BREATH = 1.5  # seconds; utterances closer than this are one instruction
LONGEST_REPLAY = 15.0
CLOSING_WORDS = 3  # "I am finished" is no instruction to replay


class Referee:
    def __init__(self, game: "ListenUp") -> None:
        self.game = game
        self.talk = game.talk
        self._last_words: list[Utterance] = []
        game.handlers["replay"] = lambda *_: self._replay()

    def forget(self) -> None:
        self._last_words = []

    def overhear(self, heard: Utterance) -> None:
        game, talk = self.game, self.talk
        noticed = notice(heard, game.card, Strictness(talk.table.house.strictness))
        if heard.source.private:
            # Typed on a phone by a player who does not speak: the host is their voice.
            talk.say("listen-up.relay", name=heard.speaker, words=heard.text)
        if heard.speaker is None:
            self._from_anyone(heard, noticed)
        elif heard.speaker == game.state.leader:
            self._from_leader(heard, noticed)
        elif noticed.answer:
            game.results.named_early(heard.speaker)
        elif noticed.question:
            game.results.question(heard.speaker)

    def _from_leader(self, heard: Utterance, noticed: Notice) -> None:
        if noticed.answer:
            self.game.results.spoil()
            return
        if not noticed.finished or len(heard.text.split()) > CLOSING_WORDS:
            self._keep(heard)
        if noticed.concrete:
            self.talk.cue(Earcon.THING, at_once=True)
        fouled = self._warn(noticed)
        if fouled and self.talk.table.house.fouls == "penalty" and heard.speaker:
            self.game.results.foul()
        elif fouled and self.talk.table.house.fouls == "penalty":
            self._confirm_foul(noticed.finished)
            return
        if noticed.finished:
            self.game.finish()

    def _from_anyone(self, heard: Utterance, noticed: Notice) -> None:
        results = self.game.results
        if noticed.answer:
            self.talk.cue(Earcon.THING, at_once=True)
            self._ask_who("listen-up.who_named", lambda name: results.said_answer(name), None)
        elif noticed.question and not (noticed.check or noticed.finished):
            if noticed.concrete:
                self.talk.cue(Earcon.THING, at_once=True)
            self._ask_who("listen-up.who_asked", self._asked, PATIENCE)
        elif noticed.called_out:
            self.talk.cue(Earcon.THING, at_once=True)
        else:
            self._from_leader(heard, noticed)

    def _asked(self, name: str | None) -> None:
        if name in self.game.state.artists:
            self.game.results.question(name)
        self.game.prompt()

    def _ask_who(self, key: str, then: Callable[[str | None], None], patience: float | None) -> None:
        def reply(heard: Utterance, intent: Intent | None) -> bool:
            if intent is None or intent.name not in ("player", "me", "nobody"):
                return False
            name = None if intent.name == "nobody" else self.talk.named(heard, intent)
            if name is None and intent.name == "me":
                self.talk.say("host.say_name")
                return False
            then(name)
            return True

        self.talk.ask(
            Question(self.talk.line(key), "who", WHO, reply, patience=patience, lapse=lambda: then(None))
        )

    def _warn(self, noticed: Notice) -> bool:
        talk = self.talk
        if talk.table.house.fouls == "off":
            return False
        for word in noticed.concrete:
            talk.event("foul", word=word)
        if noticed.concrete:
            talk.speak(talk.line("listen-up.foul", words=listed(noticed.concrete)), unhurried=True)
        elif noticed.check:
            talk.speak(talk.line("listen-up.checked", leader=self.game.state.leader), unhurried=True)
        return bool(noticed.concrete) or noticed.check

    def _confirm_foul(self, finished: bool) -> None:
        def decided(yes: bool) -> None:
            if yes:
                self.game.results.foul()
            if finished:
                self.game.finish()
            else:
                self.game.prompt()

        leader = self.game.state.leader
        text = self.talk.line("listen-up.confirm_foul", leader=leader)
        self.talk.ask_yes_no(text, decided, player=leader, patience=PATIENCE, lapse=lambda: decided(False))

    def _keep(self, heard: Utterance) -> None:
        last = self._last_words[-1] if self._last_words else None
        runs_on = last and heard.spoken and heard.start - last.end < BREATH
        earlier = self._last_words if runs_on else []
        self._last_words = [*(it for it in earlier if heard.end - it.start < LONGEST_REPLAY), heard]

    def _replay(self) -> None:
        for heard in self._last_words:
            self.talk.outputs.append(Replay(heard.start, heard.end, heard.text.replace(UNKNOWN, "").strip()))
        if not self._last_words:
            self.talk.say("listen-up.nothing_to_replay")
        if self.game.state.phase is Phase.ANSWERING:
            self.game.prompt()
