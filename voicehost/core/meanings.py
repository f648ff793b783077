"""What the host expects to hear, and what it takes an utterance to mean."""

from dataclasses import dataclass, field
from enum import StrEnum

from voicehost.core.grammar import ENGLISH, Language


class Speech(StrEnum):
    """What may be said besides the sentences of the live contexts."""

    NOTHING = "nothing"
    GUESS = "guess"
    DESCRIPTION = "description"
    NUMBER = "number"
    RACE = "race"  # icon numbers, icons' names and noises, guesses
    LETTERS = "letters"
    ANYTHING = "anything"  # the open vocabulary, for names


@dataclass(frozen=True)
class Expect:
    """What the recogniser listens for, from the next utterance on."""

    contexts: tuple[str, ...]  # groups of sentences in the hear/ folders of grammars/
    speech: Speech = Speech.NOTHING
    names: tuple[str, ...] = ()  # every way in which a player is called, in normal spelling
    teams: tuple[str, ...] = ()
    things: tuple[str, ...] = field(default=(), repr=False)  # the pile's words, beside the lexicon
    wake_word: str = "referee"
    keep_voice: bool = False  # hold utterances in memory for Replay, until this turns false
    language: Language = field(default=ENGLISH, repr=False)
