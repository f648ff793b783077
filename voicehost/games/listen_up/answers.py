"""The roll call of answers, or quick scoring. No verdict is given until all have answered."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from voicehost.conversation.guessing import NO_CARD, TRIES, ask_spelling, check_hearing, is_aside
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.grammar import listed
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect
from voicehost.core.outputs import Earcon
from voicehost.core.text import normal
from voicehost.games.listen_up import rules
from voicehost.language.understanding import phases
from voicehost.language.understanding.intents import Intent
from voicehost.language.understanding.reading import Verdict, narrow, read_guess
from voicehost.language.words.matching import is_thing, match

if TYPE_CHECKING:
    from voicehost.games.listen_up.turn import ListenUp


class Answers:
    def __init__(self, game: "ListenUp") -> None:
        self.game = game
        self.talk = game.talk
        self._tries: dict[str, int] = {}
        self._spoken: list[str] = []  # those whose answers came by microphone, and so may be misheard
        game.handlers |= {
            "answer": self._named_answer,
            "passes": lambda heard, intent: self._take_pass(self.talk.answerer(heard, intent)),
            "correction": self._correct,
            "spell": lambda heard, _: self._spell(heard.speaker or self._called, "listen-up.spell"),
            "pads-up": lambda *_: self._show_card(),
            "players": lambda heard, intent: self._got_it(self.talk.several(intent)),
            "all-but": lambda _, intent: self._got_it(self.talk.several(intent)),
            "everyone": lambda *_: self._got_it(list(game.state.artists)) if game.state.revealed else None,
            "nobody": lambda *_: self._got_it([]) if game.state.revealed else None,
        }

    @property
    def _quick(self) -> bool:
        return self.talk.table.house.scoring == "quick"

    @property
    def waiting(self) -> list[str]:
        """Those still to answer. Players who do not write go first, so that they copy nobody."""
        answered = {answer.player for answer in self.game.state.answers}
        artists = [self.talk.table.player(name) for name in self.game.state.artists if name not in answered]
        artists.sort(key=lambda it: (it.channel is Channel.PHONE, not it.by_ear))
        return [artist.name for artist in artists if artist.by_ear or not self._quick]

    @property
    def _called(self) -> str | None:
        return next(iter(self.waiting), None)

    def _on_phone(self, name: str) -> bool:
        return self.talk.table.player(name).channel is Channel.PHONE

    def listen(self) -> Expect:
        if self.game.state.revealed:
            return Expect(("always", "calls", "several"))
        if self.waiting:
            return phases.ANSWERING
        listen = Expect(phases.ANSWERING.contexts) if self._quick else phases.ANSWERING
        return replace(listen, contexts=(*listen.contexts, "pads"))

    def open(self) -> None:
        self._tries, self._spoken = {}, []
        self.talk.say("listen-up.pencils_down")
        table = self.talk.table
        aloud = [table.player(name) for name in self.waiting]
        together = [it.name for it in aloud if it.by_ear and it.channel is not Channel.PHONE]
        if len(together) > 1:
            self.talk.say("listen-up.together", names=listed(together))
        self.go_on()

    def go_on(self) -> None:
        game, talk = self.game, self.talk
        if game.state.revealed:
            talk.say("listen-up.who_got_it")
            talk.prompt("who")
        elif self._called and self._on_phone(self._called):
            talk.say("listen-up.call_phones", names=listed(self.waiting))
            talk.prompt("answer", self._called)
        elif self._called:
            talk.say("listen-up.call", name=self._called)
            talk.prompt("answer", self._called)
        elif self._quick:
            talk.say("listen-up.pads_up")
        elif game.card is None:
            talk.say("listen-up.what_was_it", leader=game.state.leader)
            talk.prompt("answer", game.state.leader)
        elif self._doubted(game.card):
            self._show_card()
        else:
            game.results.score([answer.player for answer in game.state.answers if answer.right])

    def help(self) -> None:
        topic = "who" if self.game.state.revealed else "answering" if self.waiting else "pads"
        self.talk.say(f"listen-up.help_{topic}", leader=self.game.state.leader)
        self.go_on()

    def _doubted(self, card: Card) -> bool:
        answers = self.game.state.answers
        misheard = any(
            answer.player in self._spoken and answer.said and not answer.right for answer in answers
        )
        unhearable = misheard and bool(self.talk.world.lacks([normal(card.answer)]))
        return unhearable or any(answer.unheard for answer in answers)

    def _show_card(self) -> None:
        self.game.record(rules.Revealed())
        if self.game.card:
            self.game.reveal(self.game.card)
        else:
            self.talk.say("listen-up.show_own_card", leader=self.game.state.leader)
        self.go_on()

    def _got_it(self, names: list[str]) -> None:
        heard_right = [answer.player for answer in self.game.state.answers if answer.right]
        self.game.results.score([*heard_right, *names])

    def overhear(self, heard: Utterance, intent: Intent | None) -> bool:
        state = self.game.state
        card = self.game.card or NO_CARD
        if intent or state.revealed or is_aside(heard, card):
            return False
        if not self.waiting and not self._quick:
            return heard.speaker in (None, state.leader) and self._name_own_card(heard)
        whole = heard.speaker or is_thing(heard.text) or match(heard.text, card, slips=False).correct
        named = None if whole else self.talk.name_first(heard, self.talk.table.called)
        return self._take(*named or (heard.speaker or self._called, heard))

    def _named_answer(self, heard: Utterance, intent: Intent) -> None:
        self._take(self.talk.answerer(heard, intent), narrow(heard, self.talk.listen, "thing"))

    def _may_answer(self, name: str) -> bool:
        if any(answer.player == name for answer in self.game.state.answers):
            self.talk.say("listen-up.answered_already", name=name)
            return False
        return name in self.game.state.artists

    def _take_pass(self, name: str | None) -> None:
        if name and self._may_answer(name):
            self._commit(rules.Answered(name, ""), private=False)

    def _take(self, name: str | None, heard: Utterance) -> bool:
        if name is None or not self._may_answer(name):
            return False
        card = self.game.card or NO_CARD
        ruling = read_guess(heard, card)
        if ruling.verdict is Verdict.NOTHING:
            return False
        self.talk.cue(Earcon.HEARD, at_once=True)
        if ruling.verdict is Verdict.AGAIN or heard.over_host:
            self._tries[name] = self._tries.get(name, 0) + 1
            if self._tries[name] >= TRIES:
                spell = partial(self._spell, name, "listen-up.spell_or_table")
                check_hearing(
                    self.talk, heard, name, partial(self._take, name), spell, player=name, only=(name,)
                )
            else:
                key = "listen-up.again" if name == self._called else "listen-up.again_named"
                self.talk.say(key, name=name)
                self.talk.prompt("answer", name)
            return True
        if heard.spoken:
            self._spoken.append(name)
        said = "" if ruling.verdict is Verdict.PASSED else ruling.said
        right = ruling.verdict is Verdict.CORRECT
        lookalike = not right and match(said, card, lookalikes=True).correct
        self._commit(rules.Answered(name, said, right, lookalike), private=heard.source.private)
        return True

    def _commit(self, answer: rules.Answered, *, private: bool) -> None:
        called = self._called
        if self.talk.question and self.talk.question.player in (None, answer.player):
            self.talk.question = None
        self.game.record(answer)
        if self.waiting or self._quick or self.game.card is None:
            key = "sealed" if private or answer.unheard else "echo" if answer.said else "echo_pass"
            self.talk.say(f"listen-up.{key}", name=answer.player, said=answer.said)
            if private and self._called and (self._called == called or self._on_phone(self._called)):
                self.talk.prompt("answer", self._called)
                return  # the call has been made
        self.go_on()

    def _spell(self, name: str | None, key: str) -> None:
        if name in self.waiting and name is not None:
            ask_spelling(
                self.talk,
                self.talk.line(key, name=name),
                name,
                lambda spelt: None if self._take(name, spelt) else self.go_on(),
                lambda: self._commit(rules.Answered(name, "", unheard=True), private=False),
            )

    def _correct(self, heard: Utterance, _: Intent) -> None:
        """Only a spoken answer can have been misheard; a typed one is committed."""
        answered = [answer.player for answer in self.game.state.answers]
        name = heard.speaker or (answered[-1] if answered else self._called)
        if name in self._spoken and name in answered:
            self.game.record(rules.Withdrawn(name))
        elif heard.speaker is None:
            name = self._called
        self._take(name, narrow(heard, self.talk.listen, "thing"))

    def withdraw(self, name: str) -> None:
        self.game.record(rules.Withdrawn(name))
        self.talk.say("listen-up.withdrawn", name=name)
        self.game.go_on()

    def _name_own_card(self, heard: Utterance) -> bool:
        ruling = read_guess(heard, NO_CARD)
        if ruling.verdict is Verdict.NOTHING:
            return False
        answers = self.game.state.answers
        if ruling.verdict is not Verdict.WRONG or any(answer.unheard for answer in answers):
            self._show_card()
        else:
            card = Card(ruling.said)
            self.talk.say("host.reveal", answer=card.answer)
            self.game.results.score([it.player for it in answers if match(it.said, card).correct])
        return True
