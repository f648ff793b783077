"""What hearing needs to know of the moment. It holds no language of its own."""

from typing import Protocol

from voicehost.hearing.readings import Readings


class Hints(Protocol):
    @property
    def wake_word(self) -> str: ...

    @property
    def names(self) -> frozenset[str]:
        """The words that this table says far more often than other people do."""

    @property
    def given_names(self) -> frozenset[str]:
        """The names that anyone may have, where those are due."""

    @property
    def keep_voice(self) -> bool:
        """Whether to hold utterances in memory, to be played back."""

    @property
    def open_vocabulary(self) -> bool:
        """Whether any word at all may come, as when names are given."""

    @property
    def overhear(self) -> bool:
        """Whether any sentence is likely to need a transcript."""

    @property
    def awaits_a_word(self) -> bool:
        """Whether a word or two may be a whole move: an answer, or "finished"."""

    def phrases(self) -> tuple[str, ...]:
        """The grammar to listen with."""

    def free_phrases(self) -> tuple[str, ...]:
        """The far wider grammar that free speech is transcribed with."""

    def prepare(self) -> None:
        """Do slow work now, rather than when a player is waiting."""

    def wants_transcript(self, readings: Readings) -> bool:
        """Whether the grammar may have forced free speech into these readings."""

    def contenders(self, readings: Readings, transcripts: Readings) -> Readings:
        """The readings of a word or two that are worth a second opinion, if any are."""

    def article(self, text: str) -> str:
        """What may be said before these words if they name a thing, and otherwise nothing."""

    def wants_second_opinion(self, readings: Readings, transcripts: Readings) -> bool:
        """Whether the transcripts are worth a moment more."""

    def may_go_on(self, readings: Readings, transcripts: Readings) -> bool:
        """Whether a pause after these words is more likely a hesitation than the end."""

    def may_be_clause(self, readings: Readings, transcripts: Readings) -> bool:
        """Whether a short pause after these words may be a comma."""

    def is_for_the_host(self, transcripts: Readings) -> bool:
        """Whether these words are a request or an answer, to be acknowledged at once."""

    def is_whole(self, readings: Readings) -> bool:
        """Whether these words are such a move, to be acknowledged at once."""

    def stands_alone(self, readings: Readings) -> bool:
        """Whether these words are a move of their own, however soon they follow other talk."""

    def interrupts(self, text: str) -> bool:
        """Whether these words, said over the host, should silence it."""

    def prefers_grammar(self, chosen: str, anything: Readings) -> bool:
        """Whether the grammar's reading is to be trusted over the open vocabulary's."""

    def oddness(self, text: str) -> float:
        """How unlikely anyone is to say this now, as a cost in log likelihood."""

    def reweighed(self, transcripts: Readings) -> Readings:
        """With their oddness in place of the recogniser's cruder cost for their words, and not yet ranked."""

    def rivals(self, readings: Readings) -> Readings:
        """More transcripts, for the second recogniser to choose from."""

    def reconciled(self, readings: Readings, transcripts: Readings) -> Readings:
        """The readings, unless the transcripts show that the grammar forced or missed a command."""
