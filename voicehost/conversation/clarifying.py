"""An answer that two tries have not made clear: say what was heard, then spelling, then the table."""

from enum import Enum, auto
from typing import Any

from voicehost.conversation.flows import Ask, Asking, Line, ask, say, yes_no
from voicehost.core.card import Card
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, FreeSpeech, Meaning, Speech
from voicehost.language.understanding.reading import read_letters, sounds_right
from voicehost.language.words.matching import bare, is_thing, match

TRIES = 2
NO_CARD = Card("")  # to read a guess when only the table knows the answer


class Unheard(Enum):
    TABLE_DECIDES = auto()


Cleared = Utterance | Unheard | None  # the word, now certain; None if the player fell silent


def is_aside(speech: FreeSpeech, card: Card) -> bool:
    """Talk, unless it is the card."""
    heard = speech.heard
    return speech.aside and not (match(heard.text, card, slips=False).correct or sounds_right(heard, card))


def _spelt(meaning: Meaning) -> Utterance | Unheard | Line | None:
    if not isinstance(meaning, FreeSpeech):
        return (
            Unheard.TABLE_DECIDES if isinstance(meaning, Command) and meaning.name == "table-rules" else None
        )
    heard, word = meaning.heard, read_letters(meaning.heard)
    # Spelling takes about a word a letter; anything shorter was a word said whole, or chatter.
    if not heard.certain and not 2 <= len(word) <= len(heard.text.split()):
        return say("host.letters_only")
    return heard.confirmed(word) if word else None


def spelling(line: Line, player: str | None = None, patience: float | None = None) -> Asking[Cleared]:
    question: Ask[Any] = Ask(line, "answer", _spelt, ("spelling",), Speech.LETTERS, player, patience=patience)
    return (yield from ask(question))


def clear_up(
    heard: Utterance, who: str, spell: Line, player: str | None = None, patience: float | None = None
) -> Asking[Cleared]:
    """The best reading is offered first. It is never the answer, which would have been taken at once."""
    if is_thing(heard.text):
        offer = say("host.check_hearing", name=who, said=bare(heard.text))
        yes = yield from yes_no(offer, player=player, only=(player,) if player else (), patience=patience)
        if yes is not False:
            return heard.confirmed(heard.text) if yes else None
    return (yield from spelling(spell, player, patience and 2 * patience))
