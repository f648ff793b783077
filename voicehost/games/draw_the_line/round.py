"""A round of Draw the Line, from the word's delivery to the start of the race."""

from dataclasses import replace

from voicehost.conversation import timer
from voicehost.conversation.game import Game
from voicehost.conversation.talk import Talk
from voicehost.core.card import Card, Side
from voicehost.core.clock import Began, Clocked, NotYet
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line, listed
from voicehost.core.inputs import Tick, Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.core.pile import Pile, Seen
from voicehost.core.records import SavedGame
from voicehost.games.draw_the_line import rules
from voicehost.games.draw_the_line.dictation import dictate
from voicehost.games.draw_the_line.guesser import Guesser
from voicehost.games.draw_the_line.guesses import Guesses
from voicehost.games.draw_the_line.icons import Icons
from voicehost.games.draw_the_line.results import Results
from voicehost.games.draw_the_line.rules import Phase
from voicehost.games.draw_the_line.sketcher import Sketcher
from voicehost.language.understanding import phases
from voicehost.language.understanding.intents import Intent

_BETWEEN_ROUNDS = ("always", "overruling", "amend-deck")


class DrawTheLine(Game[rules.State]):
    def __init__(self, talk: Talk, saved: SavedGame) -> None:
        super().__init__(
            talk, saved, rules.start(saved.opened.table.teams, Pile(saved.opened.seed)), rules.apply
        )
        self.icons = Icons(self)
        self.guesses = Guesses(self)
        self.results = Results(self)
        self.sketcher = Sketcher(self)
        self.guesser = Guesser(self)
        self.handlers |= {
            "my-card": self._my_word,
            "start": lambda *_: self._start(),
            "not-yet": self._not_yet,
            "new-card": lambda *_: self._new_word(),
            "too-early": lambda *_: talk.say("draw-the-line.too_early"),
            "dictate": lambda *_: dictate(talk, self.prompt),
        }

    @property
    def card(self) -> Card | None:
        return self.card_at(self.state.word.card)

    @property
    def racing(self) -> bool:
        return self.state.phase is Phase.RACING

    @property
    def left(self) -> float | None:
        return self.state.word.left if self.racing else None

    @property
    def own_microphones(self) -> bool:
        return self.talk.world.equipment.microphones >= len(self.state.teams)

    @property
    def sketchers(self) -> list[str]:
        """Those who hold this word."""
        return [self.state.sketchers[team] for team in self.state.playing]

    @property
    def guessers(self) -> list[str]:
        return [name for team in self.state.playing for name in self.state.guessers(team)]

    def by_ear(self, names: list[str]) -> list[str]:
        return [name for name in names if self.talk.table.player(name).by_ear]

    def team_of(self, heard: Utterance, intent: Intent | None = None) -> str | None:
        """The team that an utterance names or certainly came from."""
        table, slots = self.talk.table, intent.slots if intent else {}
        if heard.source.private and intent and not intent.addressed and intent.name != "their-drawing":
            slots = {}  # a phone plays for its own team alone
        if "team" in slots:
            return table.teams_called[slots["team"]]
        name = table.called.get(slots.get("name", ""), heard.speaker)
        if name is not None:
            return self.state.team_of(name) if name in table.names else name
        if (
            self.own_microphones
            and heard.source.channel is not None
            and heard.source.channel < len(table.teams)
        ):
            return table.teams[heard.source.channel].name
        return None

    def phase_listen(self) -> Expect:
        if self.state.over:
            return Expect((*_BETWEEN_ROUNDS, "over"))
        listen = phases.RACE if self.racing else Expect((*_BETWEEN_ROUNDS, "preparing"))
        if self.by_ear(self.guessers):
            listen = replace(listen, contexts=(*listen.contexts, "pad-by-ear"), speech=Speech.RACE)
        if self.by_ear(self.sketchers):
            listen = replace(listen, contexts=(*listen.contexts, "prompted" if self.racing else "sketching"))
        return listen

    def is_private(self, heard: Utterance) -> bool:
        return heard.source.private or self.sketcher.is_keying(heard)

    def hear(self, heard: Utterance, intent: Intent | None) -> bool:
        return self.sketcher.key(heard) or super().hear(heard, intent)

    def overhear(self, heard: Utterance, intent: Intent | None) -> bool:
        return self.racing and intent is None and (self.icons.overhear(heard) or self.guesses.overhear(heard))

    def tick(self, tick: Tick, elapsed: float) -> None:
        if self.racing:
            self.guesses.tick(tick)
        if self.racing:
            self.icons.tick()
        super().tick(tick, elapsed)

    def time_up(self) -> None:
        if not self.guesses.pending:
            self.talk.say("host.time_up")
            self.results.close(None)

    def begin(self) -> None:
        super().begin()
        if self.resumed:
            self.round_event()

    def round_event(self) -> None:
        state = self.state
        self.talk.event("round", sketchers=state.sketchers, pages=state.pages, errors=state.errors)

    def go_on(self) -> None:
        self.talk.question = None
        self.guesses.forget()
        self.sketcher.forget()
        if self.state.over:
            self.announce_winners()
            return
        whole_turns, unbegun = self._lacks_channels(), not (self.state.turns or self.state.word.seen)
        if unbegun and whole_turns != (self.state.turns is not None):
            self.record(rules.WholeTurns(whole_turns))
            self.talk.say("draw-the-line.whole_turns" if whole_turns else "draw-the-line.race_after_all")
        self.round_event()
        word = self.state.word
        if word.dealt and (word.card in self._eligible() if self._eligible() else word.card is None):
            self.prompt()
        elif self._other_side_is_fresh():
            self._offer_other_side()
        else:
            self._deal()
            self.prompt()

    def _lacks_channels(self) -> bool:
        """In a race each player by ear needs a channel; the earpiece and the screen serve one each."""
        channels = [player.channel for player in self.talk.table.players if player.by_ear]
        shared = [channel for channel in channels if channel is not Channel.PHONE]
        return len(shared) > len({Channel.EARPIECE, Channel.SCREEN} & set(shared))

    def _eligible(self, side: str | None = None) -> list[int]:
        table = self.talk.table
        if table.player(self.sketchers[0]).channel is Channel.OWN:
            return []
        side = side or table.house.side
        every = range(len(self.cards))
        cards = [it for it in every if self.cards[it].side in (None, side)] or list(every)
        if self.by_ear(self.sketchers) and not table.house.any_word:
            return [it for it in cards if self.cards[it].path] or cards
        return cards

    @property
    def _other_side(self) -> str:
        return next(side.value for side in Side if side != self.talk.table.house.side)

    def _other_side_is_fresh(self) -> bool:
        pile = self.state.pile
        return (
            pile.deal(self._eligible()).reshuffled
            and not pile.deal(self._eligible(self._other_side)).reshuffled
        )

    def _offer_other_side(self) -> None:
        talk, other = self.talk, self._other_side

        def decided(yes: bool) -> None:
            if yes:
                talk.seat(replace(talk.table, house=replace(talk.table.house, side=other)))
            self._deal()
            self.prompt()

        sides = {"side": line(f"setup.side_{talk.table.house.side}"), "other": line(f"setup.side_{other}")}
        talk.ask_yes_no(talk.line("draw-the-line.side_ran_out", **sides), decided, passing=True)

    def _deal(self) -> None:
        self.talk.question = None
        self.record(self.state.pile.deal(self._eligible()))

    def prompt(self) -> None:
        talk, state = self.talk, self.state
        if state.over:
            talk.say("host.play_again")
        elif self.racing:
            talk.say("draw-the-line.carry_on")
            talk.prompt("race")
        elif not state.word.dealt:
            self.go_on()
        else:
            self.say_turn()
            channels = {talk.table.player(name).channel for name in self.sketchers}
            typed = Channel.SCREEN in channels and not talk.world.equipment.voice
            manner = (
                "own"
                if self.card is None
                else "phone"
                if channels == {Channel.PHONE}
                else "typed"
                if typed
                else "voice"
            )
            talk.say(f"draw-the-line.invite_{manner}", count=len(self.sketchers))
            if names := self.by_ear(self.guessers):
                talk.say("draw-the-line.make_noises", names=listed(names), count=len(names))
            talk.prompt("ready")

    def say_turn(self) -> None:
        state = self.state
        if state.over:
            self.talk.say("host.game_is_over")
            return
        if not state.turns:
            self.talk.say("draw-the-line.round", round=state.round + 1)
        for team in state.playing:
            self.talk.say(
                "draw-the-line.sketches", name=state.sketchers[team], team=team, page=state.pages[team]
            )
        if self.racing:
            self.icons.call_turn()

    def _my_word(self, heard: Utterance, _: Intent) -> None:
        if heard.speaker in self.talk.table.names and heard.speaker not in self.sketchers:
            self.talk.say("draw-the-line.sketchers_only", names=listed(self.sketchers))
            return
        if not self.state.word.dealt:
            self._deal()
        card = self.card
        if card is None:
            self.prompt()
            return

        def delivered() -> None:
            if not self.racing:
                self.sketcher.offer()
                self.talk.say("draw-the-line.prepare")
                self.talk.prompt("ready")

        self.record(Seen())
        # A Sketcher by ear goes last, and so keeps the earpiece.
        holders = sorted(self.sketchers, key=lambda name: self.talk.table.player(name).by_ear)
        self.secrets.deliver(holders, line("draw-the-line.word", answer=card.answer), card, delivered)

    def _new_word(self) -> None:
        self.record(rules.Replayed())
        self.talk.say("draw-the-line.new_word")
        self.go_on()

    def _start(self) -> None:
        if self.racing:
            return  # said together, it is often heard twice
        if not self.state.word.dealt:
            self._deal()
        self.talk.question = None
        # Privacy steps come now, since in the race they would hold up every team.
        for name in self.by_ear([*self.sketchers, *self.guessers]):
            channel = self.talk.table.player(name).channel
            if (
                self.secrets.can_prompt(name)
                and self.listener(channel) == name
                and not self.secrets.is_open(name)
            ):
                self.secrets.tell(name, line(f"draw-the-line.keep_{channel}"), then=self._start)
                return
        self._race()

    def listener(self, channel: Channel) -> str | None:
        """Who has the earpiece or the screen for this race. A Sketcher needs it most."""
        names = self.by_ear([*self.sketchers, *self.guessers])
        return next((name for name in names if self.talk.table.player(name).channel is channel), None)

    def _race(self) -> None:
        self.record(Began(self.talk.table.house.round_timer or None))
        timer.start(self.talk, self.left)
        self.talk.say(
            "draw-the-line.go_own" if self.own_microphones else "draw-the-line.go", team=self.state.playing[0]
        )
        self.icons.start()
        self.sketcher.start()
        self.talk.prompt("race")

    def _not_yet(self, *_: object) -> None:
        if not self.state.word.misses:
            self.record(NotYet())
            self.guesses.forget()
            self.talk.question = None
            self.talk.say("draw-the-line.not_yet")
            self.talk.prompt("ready")

    def house_changed(self) -> None:
        if self.left is not None and not self.talk.table.house.round_timer:
            self.record(Clocked(None))
        if self.state.phase is Phase.PREPARING and not self.state.word.seen:
            self.go_on()

    def undo(self) -> None:
        self.results.undo()

    def say_scores(self) -> None:
        self.talk.say("draw-the-line.scores", scores=self.talk.tally(self.state.scores))
        if self.racing and self.state.word.misses:
            self.talk.say("draw-the-line.errors", errors=self.talk.tally(self.state.errors))

    def help(self) -> None:
        self.talk.say(f"draw-the-line.help_{self.state.phase}", team=self.state.teams[0].name)
        if self.state.over:
            return
        if self.by_ear(self.sketchers):
            self.talk.say(f"by-ear.help_sketcher_{self.state.phase}")
        if self.by_ear(self.guessers):
            self.talk.say(f"by-ear.help_guesser_{self.state.phase}")
