"""Pauses: those that the table asks for, and those that a fault forces."""

from collections.abc import Callable

from voicehost.conversation.talk import Talk
from voicehost.core.inputs import Fault, Trouble
from voicehost.language.understanding.intents import Intent

_MERELY_TOLD = (Fault.ECHO, Fault.SAVING)
_OPENING_MOVES = ("ready", "my-card", "start")


class Pausing:
    def __init__(self, talk: Talk, prompt: Callable[[], None]) -> None:
        self.talk = talk
        self._prompt = prompt
        self._asked = False  # by the table, so the end of a fault does not end it
        self._resumed = False
        self._faults: set[Fault] = set()
        self._told: set[Fault] = set()

    @property
    def saving(self) -> bool:
        return Fault.SAVING not in self._told

    def pause(self, *, resumed: bool = False) -> None:
        self.talk.paused = self._asked = True
        self._resumed = resumed
        self.talk.say("host.paused")

    def resume(self) -> None:
        self._unpause()
        self._prompt()

    def _unpause(self) -> None:
        self.talk.paused = self._asked = self._resumed = False
        self._faults.clear()

    def lets_through(self, intent: Intent | None) -> bool:
        """A paused table may still settle a dispute, and may take up a resumed game with its next move."""
        if intent and intent.name in _OPENING_MOVES:
            if self._resumed or intent.addressed:
                self._unpause()
            return not self.talk.paused
        return intent is not None and intent.addressed

    def trouble(self, trouble: Trouble) -> None:
        talk, fault = self.talk, trouble.fault
        if fault in _MERELY_TOLD:
            if not trouble.over and fault not in self._told:
                self._told.add(fault)
                talk.say(f"host.trouble_{fault}")
        elif not trouble.over and fault not in self._faults:
            self._faults.add(fault)
            talk.paused = True
            talk.say(f"host.trouble_{fault}")
        elif trouble.over and fault in self._faults:
            self._faults.remove(fault)
            talk.say(f"host.mended_{fault}")
            if not self._faults and not self._asked:
                self.resume()
