"""A table for tests: the real host, typed to, with time under the test's control."""

from dataclasses import replace

from voicehost.conversation import structure
from voicehost.conversation.host import Host
from voicehost.conversation.structure import World
from voicehost.core.card import Card, Deck, Kind
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.grammar import ENGLISH
from voicehost.core.house import HouseRules
from voicehost.core.inputs import Reading, Tick, Utterance, microphone, typed
from voicehost.core.outputs import Cue, Event, Replay, Say, Secret
from voicehost.core.preferences import Preferences, Presets
from voicehost.core.table import Player, Table, Team
from voicehost.games.catalogue import GAMES
from voicehost.language.understanding.classifier import Classifier
from voicehost.storage.decks.deck import built_in

CARDS = (
    Card("kite", Kind.DRAWING, "Toys", number=4),
    Card("castle", Kind.WORD, "Buildings", ("fortress",), number=2),
    Card("rocket", Kind.SPEED, "Travel", ("spaceship",), ("missile",), number=6),
    Card("ladder", Kind.DRAWING, "Tools", number=1),
    Card("penguin", Kind.WORD, "Animals", number=3),
    Card("windmill", Kind.SPEED, "Buildings", number=5),
    Card("candle", Kind.DRAWING, "Light", number=8),
    Card("anchor", Kind.DRAWING, "Sea", number=7),
)
EDITION = 4712
ROOM = Equipment(voice=True, microphones=1, outputs=("earbud",), screen=True)
TWO_TEAMS = {"Red": ("Ada", "Ben"), "Blue": ("Cleo", "Dan")}
CLASSIFY = Classifier(ENGLISH, print)


class Sitting:
    def __init__(
        self,
        cards=CARDS,
        equipment=ROOM,
        preferences=None,
        lacks=(),
        seed=None,
        presets=None,
        games=GAMES,
        language=ENGLISH,
        classify=CLASSIFY,
    ):
        deck = Deck("test", tuple(cards or ()), EDITION)
        world = World(
            games,
            equipment,
            (lambda _: deck) if cards else built_in,
            built_in,
            lambda phrases: frozenset(phrases) & frozenset(lacks),
            seed=seed or 1,
            in_order=seed is None,
            language=language,
            presets=presets or Presets(),
            classify=classify if language is ENGLISH else lambda _: {},
        )
        self.host = Host(structure.Evening(world, preferences or Preferences()))
        self.now = 0.0
        self.outputs = []  # all of them
        self.replies = []  # grouped as the host gave them
        self.mark = 0  # where `latest` begins

    def take(self, outputs):
        self.outputs += outputs
        self.replies.append(outputs)
        return self

    def send(self, *messages):
        self.mark = len(self.outputs)
        for message in messages:
            self.take(self.host.handle(message))
        return self

    def play(self, *lines):
        """Typed lines, as in a script; a number is a wait."""
        messages = []
        for line in lines:
            if isinstance(line, str):
                messages += [typed(line, self.now), Tick(self.now)]
            else:
                messages += [Tick(self.now + quarter / 4) for quarter in range(1, round(line * 4) + 1)]
                self.now += line
        return self.send(*messages)

    def spoken(self, text, *others, start=None, channel=0, **details):
        """An utterance as the recogniser gives it; `others` are (reading, gap) pairs."""
        start = self.now if start is None else start
        self.now = max(self.now, start) + 1
        readings = (Reading(text, 0), *(Reading(*other) for other in others))
        return Utterance(microphone(channel), readings, 0.9, start, self.now, **details)

    def speak(self, text, *others, **details):
        return self.send(self.spoken(text, *others, **details), Tick(self.now))

    @property
    def latest(self):
        """The outputs of the last call of play, speak or send."""
        return self.outputs[self.mark :]

    @property
    def said(self):
        return " ".join(it.text for it in self.latest if isinstance(it, Say | Replay))

    @property
    def lines(self):
        """The keys of what was said."""
        return [it.key for it in self.latest if isinstance(it, Say)]

    @property
    def all_lines(self):
        """The keys of all that has ever been said."""
        return [it.key for it in self.outputs if isinstance(it, Say)]

    def told(self, key, **values):
        """Whether the line of this key was said, with these among its values."""
        lines = (it for it in self.latest if isinstance(it, Say) and it.key == key)
        return any(all(it.values[name] == value for name, value in values.items()) for it in lines)

    def values(self, key):
        return next(dict(it.values) for it in reversed(self.latest) if isinstance(it, Say) and it.key == key)

    @property
    def cues(self):
        return [it.earcon.value for it in self.latest if isinstance(it, Cue)]

    @property
    def secrets(self):
        return [it for it in self.latest if isinstance(it, Secret)]

    @property
    def public(self):
        """All that the table has ever been told, by ear or as events."""
        lines = [it.text for it in self.outputs if isinstance(it, Say | Replay)]
        return " ".join(lines + [str(it.fields) for it in self.outputs if isinstance(it, Event)]).lower()

    def events(self, kind):
        return [dict(it.fields) for it in self.outputs if isinstance(it, Event) and it.event == kind]

    @property
    def scores(self):
        return self.events("scores")[-1]["scores"]

    @property
    def prompt(self):
        last = self.events("prompt")[-1]
        return last["expects"], last["player"]

    @property
    def state(self):
        return self.host.evening.activity.state


def sit(game, names, teams=(), channel=Channel.WHISPER, by_ear=(), rules=None, **world):
    players = tuple(Player(name, channel=channel, by_ear=name in by_ear) for name in names)
    sitting = Sitting(**world)
    return sitting.take(sitting.host.play(Table(game, players, teams, HouseRules().changed(rules or {}))))


def listen_up(*names, **details):
    return sit("listen-up", names or ("Ada", "Ben", "Cleo"), **details)


def draw_the_line(teams=TWO_TEAMS, microphones=1, **details):
    names = [name for players in teams.values() for name in players]
    details.setdefault("equipment", replace(ROOM, microphones=microphones))
    return sit("draw-the-line", names, tuple(Team(*team) for team in teams.items()), **details)


def set_up(game=None, **world):
    sitting = Sitting(**world)
    return sitting.take(sitting.host.set_up(game))
