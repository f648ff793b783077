"""Who a typed line is from: "Ada: ready"."""

from dataclasses import replace

from voicehost.core.grammar import listed
from voicehost.core.inputs import Utterance
from voicehost.core.problem import Problem
from voicehost.core.table import LONGEST_NAME, Table
from voicehost.core.text import normal

LONGEST_LINE = 2000


def with_speaker(heard: Utterance, table: Table, wake_word: str, *, seated: bool) -> Utterance:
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
            return replace(heard.reworded(words), source=heard.source.owned_by(speaker))
    label = heard.text[: colons[0]].strip() if colons else ""
    # More than a word before the colon is a sentence: "Red guesses: tent".
    if len(label.split()) != 1 or normal(label) == wake_word:
        return heard
    if not seated:
        return heard.reworded(heard.text[colons[0] + 1 :].strip())
    raise Problem("problems.not_playing", name=label, names=listed(table.names))
