"""Whose words they are: "Ada: ready", or "Ben, sailboat"."""

from collections.abc import Mapping
from dataclasses import replace

from voicehost.conversation.structure import Evening
from voicehost.core.inputs import LONGEST_LINE, Reading, Utterance
from voicehost.core.names import LONGEST_NAME
from voicehost.core.problem import Problem
from voicehost.core.text import normal
from voicehost.language.understanding.names import players_called, teams_called


def with_speaker(evening: Evening, heard: Utterance) -> Utterance:
    """A typed line, from the name before its colon. Until a game is open, an unknown name is passed over."""
    table, language = evening.table, evening.world.language
    if len(heard.text) > LONGEST_LINE:
        raise Problem("problems.line_long", most=LONGEST_LINE)
    if heard.source.exclusive:
        return heard
    ways = teams_called(language, table) | players_called(language, table)
    exact = {name.casefold(): name for name in table.names}
    # A name may itself hold a colon, so each colon is tried.
    colons = [place for place, letter in enumerate(heard.text[: 2 * LONGEST_NAME]) if letter == ":"]
    for place in reversed(colons):
        label, words = heard.text[:place].strip(), heard.text[place + 1 :].strip()
        if speaker := exact.get(label.casefold()) or ways.get(normal(label)):
            return replace(heard.reworded(words), source=heard.source.owned_by(speaker))
    label = heard.text[: colons[0]].strip() if colons else ""
    # More than a word before the colon is a sentence: "Red guesses: tent".
    if len(label.split()) != 1 or normal(label) == evening.preferences.wake_word:
        return heard
    if not evening.seated:
        return heard.reworded(heard.text[colons[0] + 1 :].strip())
    raise Problem("problems.not_playing", name=label, names=language.listed(table.names))


def name_first(heard: Utterance, ways: Mapping[str, str]) -> tuple[str, Utterance] | None:
    """Splits "Ben, sailboat" into whom it names and the rest."""
    way = max((way for way in ways if normal(heard.text).startswith(way + " ")), key=len, default=None)
    if way is None:
        return None
    readings = (Reading(normal(it.text).removeprefix(way + " "), it.gap) for it in heard.readings)
    return ways[way], replace(heard, readings=tuple(readings))
