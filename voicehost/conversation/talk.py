"""The host's side of the conversation: what it says, asks and saves, whatever the game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from voicehost.core.card import Deck
from voicehost.core.equipment import Equipment
from voicehost.core.grammar import line, listed
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect
from voicehost.core.outputs import Cue, Earcon, Event, Say, Secret
from voicehost.core.preferences import MOST_PLAYERS_KEPT, Preferences
from voicehost.core.records import Output, Remembered, Reseated
from voicehost.core.table import Table
from voicehost.core.text import normal
from voicehost.language.understanding import phases
from voicehost.language.understanding.intents import Intent, split_names

Reply = Callable[[Utterance, Intent | None], bool]


@dataclass(frozen=True)
class World:
    """All that the dialogue is told of the outside."""

    equipment: Equipment
    deck: Callable[[str], Deck]  # for a game's name
    built_in: Callable[[str], Deck]  # for practice, whatever deck is in play
    lacks: Callable[[Iterable[str]], frozenset[str]]  # those phrases that the recogniser cannot hear
    seed: int
    fixed_shuffle: bool = False  # the same seed must deal the same cards, whatever was played lately
    in_order: bool = False


@dataclass(frozen=True)
class Question:
    text: str
    expects: str
    listen: Expect
    reply: Reply  # false if the words were no reply, and the question stands
    player: str | None = None
    passing: bool = False  # play goes on around it, so the game's own sentences stay live
    patience: float | None = None  # seconds of silence after which it lapses
    lapse: Callable[[], None] | None = None
    only: tuple[str, ...] = ()  # who may reply; anyone if empty, or if the speaker is not known
    asides: tuple[Secret, ...] = ()  # its private part


class Talk:
    def __init__(self, world: World, preferences: Preferences) -> None:
        self.world = world
        self.preferences = preferences
        self.table = Table()
        self.saving = False  # a saved game is open
        self.now = 0.0
        self.paused = False
        self.question: Question | None = None
        self.listen = Expect(())  # what the present utterance is read against
        self.revealed: list[str] = []  # answers, since the host started
        self.outputs: list[Output] = []
        self._taught: set[str] = set()

    def line(self, key: str, /, **values: Any) -> str:
        """A line in full the first time, and briefly after that."""
        brief = self.preferences.brief or key in self._taught
        self._taught.add(key)
        return line(key, brief=brief, wake=self.preferences.wake_word, **values)

    def teach_again(self) -> None:
        """The table seems lost, so each line is said in full once more."""
        self._taught.clear()

    def say(self, key: str, /, **values: Any) -> None:
        self.speak(self.line(key, **values))

    def speak(self, text: str, *, unhurried: bool = False) -> None:
        if text:
            self.outputs.append(Say(text, unhurried))

    def cue(self, earcon: Earcon, *, at_once: bool = False) -> None:
        self.outputs.append(Cue(earcon, at_once))

    def event(self, event: str, /, **fields: Any) -> None:
        self.outputs.append(Event(event, fields))

    def prompt(self, expects: str, player: str | None = None) -> None:
        self.event("prompt", expects=expects, player=player)

    def ask(self, question: Question) -> None:
        self.question = question
        self.speak(question.text)
        self.outputs += question.asides
        self.prompt(question.expects, question.player)

    def offer(self, heard: Utterance, intent: Intent | None) -> bool:
        """Give an utterance to the open question. Its reply may ask another."""
        if self.question and self.question.only and heard.speaker not in (None, *self.question.only):
            return False
        question, self.question = self.question, None
        if question is None or question.reply(heard, intent):
            return question is not None
        self.question = self.question or question
        return False

    def ask_yes_no(self, text: str, then: Callable[[bool], None], **manner: Any) -> None:
        def reply(_: Utterance, intent: Intent | None) -> bool:
            if intent is None or intent.name not in ("yes", "no"):
                return False
            then(intent.name == "yes")
            return True

        self.ask(Question(text, "yes-no", phases.YES_NO, reply, **manner))

    def confirm(self, heard: Utterance, text: str, act: Callable[[], None]) -> None:
        """Act at once for a known speaker. The shared microphone needs a yes first."""

        def decided(yes: bool) -> None:
            if yes:
                act()
            else:
                self.say("host.no_change")

        if heard.speaker:
            act()
        else:
            self.ask_yes_no(text, decided, patience=12, lapse=lambda: decided(False))

    def named(self, heard: Utterance, intent: Intent) -> str | None:
        """The player that a sentence names, or else its speaker."""
        return self.table.called.get(intent.slots.get("name", ""), heard.speaker)

    def answerer(self, heard: Utterance, intent: Intent) -> str | None:
        """Aloud, anyone may pass on another's answer. In private nobody could object, so it is one's own."""
        return heard.speaker if heard.source.private else self.named(heard, intent)

    def name_first(self, heard: Utterance, ways: Mapping[str, str]) -> tuple[str, Utterance] | None:
        """Splits "Ben, sailboat" into whom it names and the rest."""
        text = normal(heard.text)
        way = max((way for way in ways if text.startswith(way + " ")), key=len, default=None)
        if way is None:
            return None
        readings = (replace(it, text=normal(it.text).removeprefix(way + " ")) for it in heard.readings)
        return ways[way], replace(heard, readings=tuple(readings))

    def several(self, intent: Intent) -> list[str]:
        called = self.table.called
        names = [called[name] for name in split_names(intent.slots["names"], Expect((), names=tuple(called)))]
        return [it for it in self.table.names if it not in names] if intent.name == "all-but" else names

    def remember(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.outputs.append(Remembered(self.preferences))

    def seat(self, table: Table) -> None:
        """Change the table, and remember its players for another evening."""
        self.table = table
        if self.saving:
            self.outputs.append(Reseated(table))
        if not table.players:
            return
        here = {name.casefold() for name in table.names}
        others = [player for player in self.preferences.players if player.name.casefold() not in here]
        self.remember(players=(*others, *table.players)[-MOST_PLAYERS_KEPT:])
        if self.saving:
            self.remember(last_table=table)

    def tally(self, scores: Mapping[str, int]) -> str:
        """Scores as they are read out, the highest first."""
        ranked = sorted(scores.items(), key=lambda entry: -entry[1])
        return ", ".join(
            line("host.minus" if score < 0 else "host.plus", name=name, points=abs(score))
            for name, score in ranked
        )

    def say_points(self, points: Mapping[str, int]) -> None:
        """Announce changes of score, naming together those who get the same."""
        changes = {name: change for name, change in points.items() if change}
        sentences = []
        for change in dict.fromkeys(changes.values()):
            names = [name for name in changes if changes[name] == change]
            key = "host.gets" if change > 0 else "host.loses"
            sentences.append(line(key, names=listed(names), count=len(names), points=abs(change)))
        self.speak(" ".join(sentences) or line("host.no_points"))
