"""What hosting any game involves: saving facts, scores, the timer, revealing cards."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Generic, Protocol, TypeVar

from voicehost.conversation import timer
from voicehost.conversation.flows import Asking, Dismiss, Flow, Line, confirm, event, say
from voicehost.conversation.seating import follow_seats
from voicehost.conversation.secrets import Secrets
from voicehost.conversation.structure import Activity, Evening, GameSpec, Phase
from voicehost.conversation.undoing import reversibly
from voicehost.core.card import Card, Difficulty
from voicehost.core.clock import Clocked
from voicehost.core.equipment import Channel
from voicehost.core.house import LONGEST_TIMER
from voicehost.core.inputs import Tick
from voicehost.core.meanings import Command
from voicehost.core.outputs import Exhibit, Say, Trace
from voicehost.core.pile import Dealt
from voicehost.core.preferences import MOST_RECENT_CARDS
from voicehost.core.records import Fact, Happened, SavedGame
from voicehost.core.text import normal
from voicehost.language.pictures.geometry import parts_named

SOON = 30  # cards; more than a game deals


class Standing(Protocol):
    @property
    def scores(self) -> Mapping[str, int]: ...
    @property
    def over(self) -> bool: ...
    @property
    def winners(self) -> list[str]: ...


StateT = TypeVar("StateT", bound=Standing)


class Game(Activity, Generic[StateT]):
    saved = True

    def __init__(self, spec: GameSpec, evening: Evening, saved: SavedGame) -> None:
        super().__init__(evening)
        self.spec = spec
        self.cards = saved.opened.cards
        self.secrets = Secrets(evening, saved.opened.edition)
        self.resumed = bool(saved.facts)
        self.state: StateT = spec.start(saved.at_start)
        for fact in saved.facts:
            self.state = spec.apply(self.state, fact)
        self.deals = sum(isinstance(fact, Dealt) for fact in saved.facts)
        self.accepted: tuple[str, str] | None = None  # a card's answer, and what the table let count for it
        self._bell_at: float | None = None

    @property
    def phase(self) -> Phase:
        return self.spec.phase(self)

    @property
    def unfinished(self) -> bool:
        return self.saved and not self.state.over

    @property
    def progress(self) -> int:
        return self.deals

    @cached_property
    def things(self) -> tuple[str, ...]:
        names = (name for card in self.cards for name in (card.answer, *card.synonyms, *card.lookalikes))
        return tuple(dict.fromkeys(map(normal, names)))

    def begin(self) -> Flow:
        yield event("scores", scores=dict(self.state.scores))
        yield from self.welcome_back() if self.resumed else self.go_on()

    def welcome_back(self) -> Flow:
        yield from self.say_scores()

    def go_on(self) -> Flow:
        """Deal if need be, and say whatever starts the present phase."""
        yield Dismiss()
        yield from (self.phase.enter or self.phase.prompt)(self)

    def prompt(self, *_: object) -> Flow:
        yield from self.phase.prompt(self)

    def tell(self, line: Line) -> Flow:
        yield line

    def record(self, *facts: Fact) -> Flow:
        before = self.state.scores
        for fact in facts:
            seats, self.state = self.spec.seats(self.state), self.spec.apply(self.state, fact)
            if seats and (now := self.spec.seats(self.state)) and now != seats:
                yield from follow_seats(self.evening, seats, now)
            if self.saved:
                name = next(name for name, kind in self.spec.facts.items() if kind is type(fact))
                yield Happened(fact, self.state.over, name, isinstance(fact, self.spec.fleeting))
            if isinstance(fact, Dealt):
                self.deals += 1
                self.secrets.forget_holder()
                if fact.reshuffled:
                    yield say("host.reshuffled")
        if self.state.scores != before and self.saved:
            yield event("scores", scores=dict(self.state.scores))

    def coming_answers(self) -> set[str]:
        return {card.answer for card in self.cards[:SOON]}

    def easy_among(self, places: Sequence[int], names: Iterable[str]) -> Sequence[int]:
        """The easy cards, if one of these players gets only those, and the deck has any."""
        wanted = any(self.table.player(name).easy for name in names)
        return (wanted and [it for it in places if self.cards[it].difficulty is Difficulty.EASY]) or places

    def card_at(self, place: int | None) -> Card | None:
        return None if place is None else self.cards[place]

    def reveal(self, card: Card) -> Flow:
        yield say("host.reveal", answer=card.answer)
        yield event("reveal", answer=card.answer)
        yield from self.exhibit(card)
        recent = [answer for answer in self.evening.preferences.recent if answer != card.answer]
        yield self.evening.remember(recent=(*recent, card.answer)[-MOST_RECENT_CARDS:])

    def exhibit(self, card: Card) -> Flow:
        """Not for a screen reader, which would read a picture out, character by character."""
        if not any(it.by_ear and it.channel is Channel.SCREEN for it in self.table.players):
            yield Exhibit(card)

    def trace(self, card: Card, told: Sequence[str] = ()) -> Flow:
        """The reveal by ear: each part of the picture in sound, and what it was."""
        for sentence, strokes in parts_named(card.picture, told):
            yield Trace(strokes)
            yield Say(sentence)

    def accept(self, card: Card | None, said: str) -> Flow:
        """The table allowed an answer, which it may now keep as a house synonym."""
        self.accepted = (card.answer, said) if card and said else None
        if self.accepted:
            yield say("host.offer_keep", said=said)

    def tick(self, tick: Tick, elapsed: float) -> Flow:
        yield from self.phase.tick(self, tick)
        yield from self.secrets.tick()
        left = self.left
        if left is None:
            self._bell_at = None
        elif left > 0 and self.evening.question is None:
            after = max(left - elapsed, 0.0)
            yield from timer.run(left, after)
            if math.ceil(after) != math.ceil(left):
                yield from self.record(Clocked(after))
            else:
                self.state = self.spec.apply(self.state, Clocked(after))  # saved once a second
            self._bell_at = None if after else tick.now
        # Whatever began before the bell still counts.
        since, bell = tick.speech_since, self._bell_at
        unfinished = since is not None and bell is not None and since <= bell
        if self.left == 0 and self.evening.question is None and not unfinished:
            yield from self.phase.time_up(self)

    def extend(self, command: Command) -> Flow:
        if self.left is None:
            return (yield from self.say_time())
        seconds: float = min(int(command.slots.get("seconds", timer.EXTENSION)), LONGEST_TIMER)
        seconds = -min(seconds, self.left - 1) if "less" in command.slots else seconds
        add, take = (partial(self._add_time, it) for it in (seconds, -seconds))
        yield from reversibly(self, say("host.changed_time"), add, take)

    def restart_timer(self, left: float) -> Flow:
        yield from self.record(Clocked(left))
        yield from self.say_time()

    def _add_time(self, seconds: float) -> Flow:
        if self.left is not None:
            yield from self.record(Clocked(max(self.left + seconds, 1)))
        yield from self.say_time()

    def say_time(self, *_: object) -> Flow:
        if self.left is None:
            yield say("host.no_timer")
        else:
            yield say("host.time_left", time=timer.in_words(self.language, self.left))

    def say_scores(self, *_: object) -> Flow:
        yield say("host.scores", scores=self.tally(self.state.scores))

    def tally(self, scores: Mapping[str, int]) -> str:
        """Scores as they are read out, the highest first."""
        return ", ".join(
            self.language.line("host.minus" if score < 0 else "host.plus", name=name, points=abs(score))
            for name, score in sorted(scores.items(), key=lambda entry: -entry[1])
        )

    def points_asked(self, command: Command, sign: int, whose: Sequence[str]) -> int:
        """So many more or fewer; or, for "set Ada's score to five", as many as that takes."""
        if "total" in command.slots and len(whose) == 1:
            return int(command.slots.get("number", 0)) - self.state.scores[whose[0]]
        if "arithmetic" in command.slots:
            return 0
        return (-1 if "less" in command.slots else sign) * int(command.slots.get("number", 1))

    def confirm_points(self, command: Command, points: int, name: object, giver: str | None) -> Asking[bool]:
        key = "move" if giver else "give" if points > 0 else "take"
        return confirm(command, say(f"host.confirm_{key}", name=name, giver=giver, count=abs(points)))

    def say_points(self, points: Mapping[str, int]) -> Flow:
        """Announce changes of score, naming together those who get the same."""
        language, sentences = self.language, []
        for change in filter(None, dict.fromkeys(points.values())):
            names = [name for name in points if points[name] == change]
            key = "host.gets" if change > 0 else "host.loses"
            sentences.append(
                language.line(key, names=language.listed(names), count=len(names), points=abs(change))
            )
        yield (
            Say(" ".join(sentences), key="host.points", values=points) if sentences else say("host.no_points")
        )
