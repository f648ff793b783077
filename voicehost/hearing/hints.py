"""What hearing needs to know of the moment. It holds no language of its own."""

from typing import Protocol

from voicehost.core.inputs import Reading, Utterance


class Hints(Protocol):
    @property
    def wake_word(self) -> str: ...

    @property
    def keep_voice(self) -> bool:
        """Whether to hold utterances in memory, to be played back."""

    @property
    def open_vocabulary(self) -> bool:
        """Whether any word at all may come, as when names are given."""

    def phrases(self) -> tuple[str, ...]:
        """The grammar to listen with."""

    def command_phrases(self) -> tuple[str, ...]:
        """The grammar for a second listen, once it is known that the host was addressed."""

    def prepare(self) -> None:
        """Do slow work now, rather than when a player is waiting."""

    def may_go_on(self, readings: tuple[Reading, ...]) -> bool:
        """Whether a pause after these words is more likely a hesitation than the end."""

    def interrupts(self, text: str) -> bool:
        """Whether these words, said over the host, should silence it."""

    def prefers_grammar(self, chosen: str, anything: tuple[Reading, ...]) -> bool:
        """Whether the grammar's reading is to be trusted over the open vocabulary's."""

    def is_puzzling(self, heard: Utterance) -> bool:
        """Whether the host was addressed, in words that make no sense."""

    def is_command(self, heard: Utterance) -> bool: ...
