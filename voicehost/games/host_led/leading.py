"""The host as leader or Sketcher: for one or two players, and for a newcomer's practice turn."""

from functools import partial

from voicehost.conversation.game import Game
from voicehost.conversation.guessing import TRIES, ask_spelling, check_hearing, is_aside
from voicehost.conversation.secrets import Strokes
from voicehost.conversation.talk import Talk
from voicehost.core.card import Card
from voicehost.core.grammar import line
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.core.outputs import Earcon, Trace
from voicehost.core.pad import numbered, pad
from voicehost.core.pile import Pile
from voicehost.core.records import SavedGame
from voicehost.core.table import LISTEN_UP
from voicehost.games.draw_the_line.guesser import in_sound, last_stroke, lines_of
from voicehost.games.host_led import rules
from voicehost.language.pictures.geometry import overview, path_in_shapes, steps
from voicehost.language.understanding.intents import Intent
from voicehost.language.understanding.reading import Verdict, narrow, read_guess
from voicehost.language.words.matching import has_lead_in, is_thing, match
from voicehost.language.words.numbers import number


def can_lead(game: str, card: Card) -> bool:
    return bool(card.picture if game == LISTEN_UP else card.path)


def steps_of(game: str, card: Card) -> list[tuple[str, Strokes]]:
    if game == LISTEN_UP:
        return [(step, ()) for step in steps(card.picture)]
    calls = numbered(card.path)
    given = []
    for place, (called, cell) in enumerate(calls, 1):
        icon = pad().pages[0].icon_at(cell)
        words, strokes = last_stroke(calls[:place])
        given.append((line("led.icon", number=called, icon=icon.name, stroke=words), strokes))
    return given


class Led(Game[rules.State]):
    def __init__(self, talk: Talk, saved: SavedGame, cards: int = rules.CARDS) -> None:
        opened = saved.opened
        state = rules.start(opened.table.names, Pile(opened.seed), min(cards, len(opened.cards)))
        super().__init__(talk, saved, state, rules.apply)
        self.game = opened.table.game
        self._calling = False  # the roll call has begun
        self._unheard = 0
        self.handlers |= {
            "next": lambda *_: self._step_to(self.state.step + 1),
            "again": self._again,
            "back": lambda *_: self._step_to(max(self.state.step - 1, 1)),
            "enough": lambda *_: self._call(),
            "so-far": lambda *_: self._so_far(),
            "answer": lambda heard, intent: self._guess(
                talk.answerer(heard, intent), narrow(heard, talk.listen, "thing")
            ),
            "accept": lambda heard, intent: self._overrule(heard, intent, rules.LATE_POINTS),
            "reject": lambda heard, intent: self._overrule(heard, intent, 0),
        }

    @property
    def card(self) -> Card | None:
        return self.card_at(self.state.card)

    @property
    def _card(self) -> Card:
        assert self.state.card is not None
        return self.cards[self.state.card]

    @property
    def _steps(self) -> list[tuple[str, Strokes]]:
        return steps_of(self.game, self._card)

    @property
    def _alone(self) -> bool:
        return len(self.state.players) == 1

    @property
    def _waiting(self) -> list[str]:
        """Alone, a player has three tries. Together they have one each, or a "no" would help the next."""

        def done(player: str) -> bool:
            tries = [it for it in self.state.tries if it.player == player]
            return any(it.points or not it.said for it in tries) or len(tries) >= (
                rules.TRIES if self._alone else 1
            )

        players = self.state.players
        order = (players[(self.state.shown + seat) % len(players)] for seat in range(len(players)))
        return [player for player in order if not done(player)]

    def phase_listen(self) -> Expect:
        if self.state.over:
            return Expect(("always", "led-amending", "over"))
        return Expect(("always", "led-amending", "step-by-step", "led"), Speech.GUESS)

    def begin(self) -> None:
        if not self.resumed:
            self.talk.say(f"led.welcome_{self.game}", count=self.state.cards)
        super().begin()

    def go_on(self) -> None:
        self._calling, self._unheard = False, 0
        if self.state.over:
            self.finish()
            return
        self.record(self.state.pile.deal(range(len(self.cards))))
        if self.saved:
            self.talk.say("led.card", number=self.state.shown + 1)
        self.talk.speak(overview(self._card.picture) if self.game == LISTEN_UP else "")
        self._step_to(1)

    def finish(self) -> None:
        talk, bests = self.talk, dict(self.talk.preferences.bests)
        for player, score in self.state.scores.items():
            key = f"{self.game}/{player.casefold()}"
            best = bests.get(key)
            bests[key] = max(score, best or 0)
            outcome = "first" if best is None else "best" if score > best else "short"
            talk.say(f"led.{outcome}", name=player, count=score, best=best)
        talk.remember(bests=bests)
        talk.cue(Earcon.FANFARE)
        talk.event("game_over", winners=self.state.winners)
        talk.say("host.play_again")

    def prompt(self) -> None:
        if self.state.over:
            self.talk.say("host.play_again")
        elif self._calling:
            self._call()
        else:
            self._step_to(self.state.step)

    def awaits_reply(self) -> bool:
        return self._calling

    def _step_to(self, step: int) -> None:
        given = self._steps
        if step > len(given):
            self._call()
            return
        self.record(rules.Stepped(step))
        words, strokes = given[step - 1]
        self.talk.speak(words)
        if strokes:
            self.talk.outputs.append(Trace(strokes))
        if step == len(given):
            self.talk.say("led.finished")
            self._call()
        else:
            self._calling = False
            self.talk.say("led.say_next")
            self.talk.prompt("step")

    def _again(self, _: Utterance, intent: Intent) -> None:
        given = [called for called, _ in numbered(self._card.path)][: self.state.step]
        wanted = number(intent.slots.get("number", ""))
        if self.game != LISTEN_UP and wanted in given:
            self.talk.speak(self._steps[given.index(wanted)][0])
        else:
            self._step_to(self.state.step)

    def _so_far(self) -> None:
        if self.game == LISTEN_UP:
            self.talk.speak(" ".join(words for words, _ in self._steps[: self.state.step]))
        else:
            drawn = lines_of(numbered(self._card.path)[: self.state.step])
            self.talk.speak(path_in_shapes(drawn))
            self.talk.outputs.append(Trace(in_sound(drawn)))

    def _call(self) -> None:
        self._calling = True
        self.talk.say("led.what_is_it" if self._alone else "listen-up.call", name=self._waiting[0])
        self.talk.prompt("answer", self._waiting[0])

    def overhear(self, heard: Utterance, intent: Intent | None) -> bool:
        if intent or self.state.over or is_aside(heard, self._card):
            return False
        found = match(heard.text, self._card)
        clear = is_thing(heard.text) or has_lead_in(heard.text) or found.correct or found.passed
        if not (self._calling or clear):
            return False
        if self._alone or self._calling or heard.speaker:
            self._guess(self._waiting[0] if self._alone else heard.speaker or self._waiting[0], heard)
        else:
            self._call()
        return True

    def _guess(self, name: str | None, heard: Utterance) -> None:
        ruling = read_guess(heard, self._card, lookalikes=self.game != LISTEN_UP)
        if name not in self._waiting or name is None or ruling.verdict is Verdict.NOTHING:
            return
        if ruling.verdict is Verdict.AGAIN or heard.over_host:
            self._ask_again(name, heard)
            return
        points = rules.points(self.state, len(self._steps)) if ruling.verdict is Verdict.CORRECT else 0
        self._tried(rules.Tried(name, ruling.said, points), private=heard.source.private)

    def _ask_again(self, name: str, heard: Utterance) -> None:
        self._unheard += 1
        if self._unheard < TRIES:
            self._calling = True
            self.talk.say("led.again")
            self.talk.prompt("answer", name)
        else:
            take = partial(self._guess, name)
            spell = partial(ask_spelling, self.talk, line("led.spell"), name, take, self._call)
            check_hearing(self.talk, heard, name, take, spell)

    def _tried(self, tried: rules.Tried, *, private: bool) -> None:
        talk = self.talk
        self._unheard = 0
        self.record(tried)
        if not self._waiting:
            self._show()
        elif self._alone:
            talk.cue(Earcon.WRONG)
            talk.say("led.wrong", said=tried.said, count=rules.TRIES - len(self.state.tries))
            if self._card.hint:
                talk.say("draw-the-line.hint", hint=self._card.hint)
            talk.prompt("answer" if self._calling else "step", tried.player)
        else:
            key = "sealed" if private else "echo" if tried.said else "echo_pass"
            talk.say(f"listen-up.{key}", name=tried.player, said=tried.said)
            self._call()

    def _show(self) -> None:
        talk, card = self.talk, self._card
        last = {it.player: it for it in self.state.tries}
        talk.cue(Earcon.RIGHT if any(it.points for it in last.values()) else Earcon.WRONG)
        self.reveal(card)
        for tried in last.values():
            verdict = "right" if tried.points else "wrong" if tried.said else "passed"
            talk.say(
                f"listen-up.{verdict}" if self.saved else f"led.practice_{verdict}",
                name=tried.player,
                said=tried.said,
            )
        if self.game == LISTEN_UP and self.saved and any(player.by_ear for player in talk.table.players):
            self.trace(card)
        self.record(rules.Shown())
        if self.saved:
            talk.say_points(self.state.last_points or {})
        self.go_on()

    def _overrule(self, heard: Utterance, intent: Intent, points: int) -> None:
        name = self.talk.named(heard, intent) or (self.state.players[0] if self._alone else None)
        last = self.state.last_points
        if last is None or name not in last or name is None or bool(last[name]) == bool(points):
            self.talk.say("host.no_change")
            return
        self.record(rules.Corrected(name, points))
        self.talk.say_points({name: points - last[name]})
        if self.state.over:
            self.finish()

    def undo(self) -> None:
        if self.state.tries:
            self.talk.say("listen-up.withdrawn", name=self.state.tries[-1].player)
            self.record(rules.Untried())
            self.prompt()
        else:
            self.talk.say("led.undo_by_overruling")

    def say_turn(self) -> None:
        self.talk.say(
            "led.whose_turn", number=min(self.state.shown + 1, self.state.cards), count=self.state.cards
        )

    def help(self) -> None:
        self.talk.say("host.play_again" if self.state.over else "led.help")
