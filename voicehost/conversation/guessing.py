"""An answer that two tries have not made clear: say what was heard, then spelling, then the table."""

from collections.abc import Callable
from typing import Any

from voicehost.conversation.talk import Question, Talk
from voicehost.core.card import Card
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.language.understanding.intents import Intent, parse
from voicehost.language.understanding.reading import read_letters
from voicehost.language.words.matching import bare, is_thing, match

TRIES = 2
SPELLING = Expect(("always", "spelling"), Speech.LETTERS)
ASIDES = Expect(("asides",))
NO_CARD = Card("")  # to read a guess when only the table knows the answer

Take = Callable[[Utterance], object]  # gets the word as if it had been typed


def is_aside(heard: Utterance, card: Card) -> bool:
    """ "Hang on" is no answer, unless it happens to be the card."""
    return parse(heard.text, ASIDES) is not None and not match(heard.text, card, slips=False).correct


def check_hearing(
    talk: Talk, heard: Utterance, who: str, take: Take, otherwise: Callable[[], None], **manner: Any
) -> None:
    """Offer the best reading. It is never the answer, which would have been taken at once."""
    if not is_thing(heard.text):
        otherwise()
        return

    def decided(yes: bool) -> None:
        if yes:
            take(heard.confirmed(heard.text))
        else:
            otherwise()

    talk.ask_yes_no(talk.line("host.check_hearing", name=who, said=bare(heard.text)), decided, **manner)


def ask_spelling(
    talk: Talk, text: str, name: str | None, take: Take, declined: Callable[[], None], **manner: Any
) -> None:
    def reply(heard: Utterance, intent: Intent | None) -> bool:
        if intent and intent.name == "table-rules":
            declined()
            return True
        word = "" if intent else read_letters(heard)
        # Spelling takes about a word a letter; anything shorter was a word said whole, or chatter.
        if not heard.certain and not 2 <= len(word) <= len(heard.text.split()):
            if not intent:
                talk.say("host.letters_only")
            return False
        if word:
            take(heard.confirmed(word))
        return bool(word)

    talk.ask(Question(text, "answer", SPELLING, reply, name, **manner))
