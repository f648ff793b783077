"""What the host is busy with: set-up, a game, a practice turn."""

from abc import ABC, abstractmethod

from voicehost.conversation.talk import Talk
from voicehost.core.inputs import Tick, Utterance
from voicehost.core.meanings import Expect
from voicehost.language.understanding.intents import Intent


class Activity(ABC):
    """The always-there commands call these. The defaults suit an activity with no game in it."""

    def __init__(self, talk: Talk) -> None:
        self.talk = talk
        self.ended = False

    @abstractmethod
    def begin(self) -> None: ...

    def listen(self) -> Expect:
        return Expect(("always",))

    def hear(self, heard: Utterance, intent: Intent | None) -> bool:
        """Act on an utterance; false if it meant nothing here."""
        return False

    def is_private(self, heard: Utterance) -> bool:
        """Whether an utterance must stay out of the transcript."""
        return heard.source.private

    def tick(self, tick: Tick, elapsed: float) -> None:
        """Time passed while the game was not paused."""
        return

    def prompt(self) -> None:
        """Say what is expected now."""
        return

    def awaits_reply(self) -> bool:
        """Whether a long silence means that the table is lost, rather than busy."""
        return False

    def house_changed(self) -> None:
        """A house rule, or how a player is served, has changed."""
        return

    def coming_answers(self) -> set[str]:
        """Answers that may be dealt soon."""
        return set()

    def help(self) -> None:
        self.talk.say("host.help_setup")

    def say_scores(self) -> None:
        self.talk.say("host.no_game")

    def say_turn(self) -> None:
        self.talk.say("host.no_game")

    def say_time(self) -> None:
        self.talk.say("host.no_timer")

    def undo(self) -> None:
        self.talk.say("host.nothing_to_undo")
