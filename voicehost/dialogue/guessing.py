"""Taking one answer by ear: asking again, and spelling."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.cards.card import Card
from voicehost.dialogue.talk import Question, Talk
from voicehost.language.intents import Intent
from voicehost.language.reading import read_letters
from voicehost.messages import Heard, Listen, Speech

TRIES = 2  # before spelling or the table's ruling is offered
SPELLING = Listen(("always", "spelling"), Speech.LETTERS)
NO_CARD = Card("")  # to read a guess when only the table knows the answer


def ask_spelling(
    talk: Talk,
    text: str,
    name: str | None,
    spelt: Callable[[Heard], None],
    declined: Callable[[], None],
    **manner: Any,
) -> None:
    """`spelt` gets the word as if it had been typed."""

    def reply(heard: Heard, intent: Intent | None) -> bool:
        if intent and intent.name == "table-rules":
            declined()
            return True
        word = "" if intent and intent.addressed else read_letters(heard)
        if word:
            spelt(replace(heard, text=word, alternatives=()))
        return bool(word)

    talk.ask(Question(text, "answer", SPELLING, reply, name, **manner))
