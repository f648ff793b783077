"""A small grid read aloud, for a table without pads."""

from collections.abc import Callable

from voicehost.conversation.talk import Question, Talk
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect
from voicehost.core.pad import pad
from voicehost.language.understanding.intents import Intent

SMALL = 4  # rows and columns
_MOVES = {"next": 1, "again": 0, "back": -1, "enough": SMALL}


def dictate(talk: Talk, then: Callable[[], None]) -> None:
    def read(row: int) -> None:
        if row >= SMALL:
            talk.say("draw-the-line.dictated")
            then()
            return

        def reply(_: Utterance, intent: Intent | None) -> bool:
            if intent is None or intent.name not in _MOVES:
                return False
            read(max(row + _MOVES[intent.name], 0))
            return True

        icons = ", ".join(icon.name for icon in pad().pages[0].rows[row][:SMALL])
        text = talk.line("draw-the-line.dictate_row", row=row + 1, icons=icons)
        talk.ask(Question(text, "step", Expect(("always", "step-by-step")), reply))

    talk.say("draw-the-line.dictate", size=SMALL)
    read(0)
