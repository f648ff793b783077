"""What hosting any game involves: saving facts, scores, the timer, revealing cards, the end."""

import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, Protocol, TypeVar

from voicehost.conversation import timer
from voicehost.conversation.activity import Activity
from voicehost.conversation.secrets import Secrets
from voicehost.conversation.talk import Talk
from voicehost.core.card import Card
from voicehost.core.clock import Clocked
from voicehost.core.grammar import listed
from voicehost.core.inputs import Tick, Utterance
from voicehost.core.meanings import Expect
from voicehost.core.outputs import Earcon, Trace
from voicehost.core.pile import Dealt
from voicehost.core.preferences import MOST_RECENT_CARDS
from voicehost.core.records import Fact, Happened, SavedGame
from voicehost.core.text import normal
from voicehost.language.pictures.geometry import parts_named
from voicehost.language.understanding.intents import Intent

SOON = 30  # cards; more than a game deals

Handler = Callable[[Utterance, Intent], None]


class Standing(Protocol):
    @property
    def scores(self) -> Mapping[str, int]: ...
    @property
    def over(self) -> bool: ...
    @property
    def winners(self) -> list[str]: ...


StateT = TypeVar("StateT", bound=Standing)


class Game(Activity, Generic[StateT]):
    def __init__(
        self, talk: Talk, saved: SavedGame, state: StateT, apply: Callable[[StateT, Any], StateT]
    ) -> None:
        super().__init__(talk)
        self.cards = saved.opened.cards
        self.secrets = Secrets(talk, saved.opened.edition)
        self.saved = True  # a practice turn is not
        self.again: bool | None = None  # at the end: the same game once more, or another
        self.handlers: dict[str, Handler] = {
            "play-again": lambda *_: setattr(self, "again", True),
            "other-game": lambda *_: setattr(self, "again", False),
            "done": lambda *_: setattr(self, "ended", True),
            "keep-answer": lambda *_: self._keep_answer(),
            "more-time": lambda *_: self.extend(),
        }
        self._apply = apply
        self._things = tuple(
            dict.fromkeys(
                normal(name)
                for card in self.cards
                for name in (card.answer, *card.synonyms, *card.lookalikes)
            )
        )
        self._accepted: tuple[str, str] | None = None
        self._bell_at: float | None = None
        self.resumed = bool(saved.facts)
        for fact in saved.facts:
            state = apply(state, fact)
        self.state = state

    @property
    def left(self) -> float | None:
        """Seconds on the timer, if one applies now."""
        return None

    @abstractmethod
    def phase_listen(self) -> Expect: ...

    @abstractmethod
    def go_on(self) -> None:
        """Deal if need be, and say whatever starts the present phase."""

    def overhear(self, heard: Utterance, intent: Intent | None) -> bool:
        """Act on words that were no command."""
        return False

    def time_up(self) -> None:
        return

    def begin(self) -> None:
        self.talk.event("scores", scores=dict(self.state.scores))
        if not self.resumed:
            self.go_on()

    def listen(self) -> Expect:
        return replace(self.phase_listen(), things=self._things)

    def hear(self, heard: Utterance, intent: Intent | None) -> bool:
        if intent and intent.name in self.handlers:
            self.handlers[intent.name](heard, intent)
            return True
        return self.overhear(heard, intent)

    def record(self, *facts: Fact) -> None:
        before = self.state.scores
        for fact in facts:
            self.state = self._apply(self.state, fact)
            if self.saved:
                self.talk.outputs.append(Happened(fact, self.state.over))
            if isinstance(fact, Dealt):
                self.secrets.forget_holder()
                if fact.reshuffled:
                    self.talk.say("host.reshuffled")
        if self.state.scores != before and self.saved:
            self.talk.event("scores", scores=dict(self.state.scores))

    def coming_answers(self) -> set[str]:
        return {card.answer for card in self.cards[:SOON]}

    def card_at(self, place: int | None) -> Card | None:
        return None if place is None else self.cards[place]

    def reveal(self, card: Card) -> None:
        self.talk.say("host.reveal", answer=card.answer)
        self.talk.event("reveal", answer=card.answer)
        self.talk.revealed = [*self.talk.revealed, card.answer][-MOST_RECENT_CARDS:]
        recent = [answer for answer in self.talk.preferences.recent if answer != card.answer]
        self.talk.remember(recent=(*recent, card.answer)[-MOST_RECENT_CARDS:])

    def trace(self, card: Card) -> None:
        """The reveal by ear: each part of the picture in sound, and what it was."""
        for sentence, strokes in parts_named(card.picture):
            self.talk.outputs.append(Trace(strokes))
            self.talk.speak(sentence)

    def accepted(self, card: Card | None, said: str) -> None:
        """The table allowed an answer, which it may now keep as a house synonym."""
        self._accepted = (card.answer, said) if card and said else None
        if self._accepted:
            self.talk.say("host.offer_keep", said=said)

    def _keep_answer(self) -> None:
        if self._accepted is None:
            self.talk.say("host.nothing_to_keep")
            return
        answer, said = self._accepted
        synonyms = self.talk.preferences.synonyms
        kept = tuple(dict.fromkeys((*synonyms.get(normal(answer), ()), said)))
        self.talk.remember(synonyms={**synonyms, normal(answer): kept})
        self.talk.say("host.kept", said=said, answer=answer)

    def announce_winners(self) -> None:
        winners: Sequence[str] = self.state.winners
        self.talk.cue(Earcon.FANFARE)
        self.talk.say("host.winners", names=listed(winners), count=len(winners))
        self.talk.say("host.final_scores", scores=self.talk.tally(self.state.scores))
        self.talk.event("game_over", winners=list(winners))
        self.talk.say("host.play_again")

    def tick(self, tick: Tick, elapsed: float) -> None:
        self.secrets.tick()
        left = self.left
        if left is None:
            self._bell_at = None
        elif left > 0 and self.talk.question is None:
            after = timer.run(self.talk, left, elapsed)
            if math.ceil(after) != math.ceil(left):
                self.record(Clocked(after))
            else:
                self.state = self._apply(self.state, Clocked(after))  # saved once a second
            self._bell_at = None if after else tick.now
        # Whatever began before the bell still counts.
        since, bell = tick.speech_since, self._bell_at
        unfinished = since is not None and bell is not None and since <= bell
        if self.left == 0 and self.talk.question is None and not unfinished:
            self.time_up()

    def extend(self) -> None:
        if self.left is None:
            self.talk.say("host.no_timer")
        else:
            self.record(Clocked(self.left + timer.EXTENSION))
            self.say_time()

    def say_scores(self) -> None:
        self.talk.say("host.scores", scores=self.talk.tally(self.state.scores))

    def say_time(self) -> None:
        if self.left is None:
            self.talk.say("host.no_timer")
        else:
            self.talk.say("host.time_left", time=timer.in_words(self.talk, self.left))
