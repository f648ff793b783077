"""A game of Listen Up! in progress: its state, and what the host has in mind beside it."""

from voicehost.conversation.flows import Asking, say
from voicehost.conversation.game import Game
from voicehost.conversation.structure import Evening, GameSpec
from voicehost.core.card import Card
from voicehost.core.inputs import Utterance
from voicehost.core.records import SavedGame
from voicehost.games.listen_up.rules import Stage, State


class ListenUp(Game[State]):
    def __init__(self, spec: GameSpec, evening: Evening, saved: SavedGame) -> None:
        super().__init__(spec, evening, saved)
        self.step: int | None = None  # of the leader's picture; 0 is the overview
        self.last_words: list[Utterance] = []  # all of the leader's, to be played back
        self.unclear: dict[str, list[Utterance]] = {}  # each artist's tries at an answer
        self.by_voice: list[str] = []  # those whose answers were spoken, and so may be misheard
        self.asked_later: list[str] = []  # artists who go to the end of the roll call
        self.exact = False  # the leader wants the dictation for a pencil
        self.replayed: int | None = None  # the instruction last played back, if not the newest
        self.described_at: float | None = None  # the last words of a description that may have ended
        self.heard_done = False  # those words were a lone "done", which an artist may have said
        self.silences_minded: set[float] = set()  # the lengths after which the host has asked, this turn

    @property
    def card(self) -> Card | None:
        return self.card_at(self.state.card)

    @property
    def left(self) -> float | None:
        return self.state.left if self.state.phase is Stage.DESCRIBING else None

    def from_leader(self, heard: Utterance) -> Asking[bool]:
        """Whether the leader may have said it; anyone else is told whose move it is."""
        if heard.speaker not in (None, self.state.leader):
            yield say("listen-up.leader_only", leader=self.state.leader)
            return False
        return True
