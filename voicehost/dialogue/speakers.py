"""Who a typed line is from: "Ada: ready"."""

from dataclasses import replace

from voicehost.dialogue.table import LONGEST_NAME, Table
from voicehost.grammar import listed
from voicehost.language.text import normal
from voicehost.messages import Heard
from voicehost.problem import Problem

LONGEST_LINE = 2000
_MOST_WORDS = 2  # before a colon, for it to look like a name rather than a sentence


def with_speaker(heard: Heard, table: Table, wake_word: str, *, seated: bool) -> Heard:
    """Until the table is `seated`, a name that it does not know yet is passed over."""
    if len(heard.text) > LONGEST_LINE:
        raise Problem("problems.line_long", most=LONGEST_LINE)
    if heard.speaker is not None:
        return heard
    ways = table.teams_called | table.called
    exact = {name.casefold(): name for name in table.names}
    # A name may itself hold a colon, so each colon is tried.
    colons = [place for place, letter in enumerate(heard.text[: 2 * LONGEST_NAME]) if letter == ":"]
    for place in reversed(colons):
        label, words = heard.text[:place].strip(), heard.text[place + 1 :].strip()
        if speaker := exact.get(label.casefold()) or ways.get(normal(label)):
            return replace(heard, text=words, speaker=speaker)
    label = heard.text[: colons[0]].strip() if colons else ""
    if not label or normal(label) == wake_word or len(label.split()) > _MOST_WORDS:
        return heard
    if not seated:
        return replace(heard, text=heard.text[colons[0] + 1 :].strip())
    raise Problem("problems.not_playing", name=label, names=listed(table.names))
