"""What the host expects to hear, and what it takes an utterance to mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from voicehost.core.grammar import ENGLISH, Language
from voicehost.core.inputs import Utterance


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
    overhear: bool = True  # whether sentences without the wake word are worth transcribing
    keep_voice: bool = False  # hold utterances in memory for Replay, until this turns false
    language: Language = field(default=ENGLISH, repr=False)
    called: tuple[tuple[str, str], ...] = ()  # whom each of the names and teams stands for


@dataclass(frozen=True)
class Command:
    """A move or a reply. The wake word alone is "wake"."""

    name: str
    heard: Utterance
    slots: Mapping[str, str] = field(default_factory=dict)  # players and teams by their real names
    addressed: bool = False
    players: tuple[str, ...] = ()  # when several are named
    part: Utterance | None = None  # the readings, cut down to the thing or the words that it carries
    newcomers: tuple[str, ...] = ()  # names that are not at the table
    sure: bool = True
    check: str = ""  # the meaning to ask about first, unless it is sure or its move asks anyway
    then: tuple["Command", ...] = ()  # more requests, made in the same breath

    @property
    def in_own_words(self) -> bool:
        """As against a plain form."""
        return "said" in self.slots

    @property
    def player(self) -> str | None:
        """Whom it names, or else its speaker."""
        return self.slots.get("name", self.heard.speaker)

    @property
    def answerer(self) -> str | None:
        """Aloud, anyone may pass on another's answer. In private nobody could object, so it is one's own."""
        return self.heard.speaker if self.heard.source.private else self.player

    @property
    def named(self) -> tuple[str, ...]:
        return self.players or ((self.slots["name"],) if "name" in self.slots else ())

    def among(self, names: Sequence[str]) -> list[str]:
        """Whom a reply such as "everyone but Ben" means."""
        if self.name in ("everyone", "all-but"):
            return [name for name in names if name not in self.players]
        return [] if self.name == "nobody" else list(self.players)

    @property
    def words(self) -> Utterance:
        return self.part or self.heard


class Talk(StrEnum):
    """What a line that is no move is, by its meaning."""

    CHATTER = "chatter"
    ANSWER = "answer"
    DESCRIPTION = "description"
    QUESTION = "question"  # about the drawing
    NAMES = "names"


@dataclass(frozen=True)
class FreeSpeech:
    """A guess, numbers or a description. Only the game, which knows the card, can tell them apart."""

    heard: Utterance
    addressed: bool = False
    aside: bool = False  # "hang on": no answer, unless it happens to be the card
    nearest: str | None = None  # the command that it would be, with the wake word
    talk: Talk | None = None  # if that is clear


@dataclass(frozen=True)
class Unclear:
    """The host was addressed, in words that it cannot place."""

    heard: Utterance
    addressed: bool = True
    nearest: str = ""  # the likeliest meaning that is legal now
    foreign: bool = False  # it asks for something that has nothing to do with the games


Meaning = Command | FreeSpeech | Unclear
