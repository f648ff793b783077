"""A small grid read aloud, for a table without pads."""

from voicehost.conversation.flows import Ask, Flow, one_of, say
from voicehost.core.pad import pad

SMALL = 4  # rows and columns
_MOVES = {"next": 1, "again": 0, "back": -1, "enough": SMALL}


def dictate() -> Flow:
    yield say("draw-the-line.dictate", size=SMALL)
    row = 0
    while row < SMALL:
        icons = ", ".join(icon.name for icon in pad().pages[0].rows[row][:SMALL])
        line = say("draw-the-line.dictate_row", row=row + 1, icons=icons)
        reply = yield Ask(line, "step", one_of(*_MOVES), ("step-by-step",))
        row = max(row + _MOVES[reply.name], 0)
    yield say("draw-the-line.dictated")
