"""Draw the Line by ear, with synthetic voices through the real Vosk."""

import re
from dataclasses import replace

import pytest

from tests.games.test_by_sound import TEAMS
from tests.support.evening import Evening
from voicehost.core.equipment import Channel
from voicehost.core.outputs import Secret
from voicehost.core.pad import cell_name, numbered, pad
from voicehost.language.words.numbers import spoken

pytestmark = pytest.mark.slow


def word(evening):
    return evening.host.evening.activity.state.word


def test_with_one_speaker_a_guesser_places_the_icons_that_the_host_calls(model_path, home):
    table, calls = TEAMS.with_player("Ada", by_ear=True).with_player("Ben", by_ear=True), []

    def players(evening):
        yield evening.say("my word", "slt")
        calls.extend(numbered(evening.host.evening.activity.card.path)[:4])
        yield evening.say("draw the line", "slt")
        for place, (called, cell) in enumerate(calls):
            letter, row = cell_name(cell)
            named = (
                f"{letter} {spoken(int(row))}" if place % 2 else f"the {pad().pages[0].icon_at(cell).name}"
            )
            yield evening.say(f"{spoken(called)} is {named}", "rms")
            yield evening.say("next", "rms")

    evening = Evening(model_path, home, players).run(lambda host: host.play(table))
    assert word(evening).copies.get("Ben") == tuple(calls), evening.transcript
    assert sum(isinstance(it, Secret) for it in evening.outputs) == 1


def test_a_sketcher_draws_by_spoken_strokes_and_by_questions(model_path, home):
    table = replace(TEAMS.with_player("Ada", by_ear=True, channel=Channel.EARPIECE), earpiece="earbud")

    def told(evening, pattern):
        return int(re.findall(pattern, [it for it in evening.outputs if isinstance(it, Secret)][-1].text)[-1])

    def players(evening):
        yield evening.say("draw by questions", "rms")
        yield evening.say(spoken(told(evening, r"say (\d+)")), "rms")
        add = told(evening, r"Add (\d)")
        yield evening.say(f"{spoken(4 + add)}, {spoken(1 + add)}", "rms")
        yield evening.say(spoken(told(evening, r"down (\d)")), "rms")
        yield evening.say(spoken(4 + told(evening, r"plus (\d)")), "rms")
        for words in ("right two", "close the shape", "done"):
            yield evening.say(words, "rms")

    evening = Evening(model_path, home, players).run(lambda host: host.play(table))
    assert word(evening).sketches.get("Red") == (((3, 0), (3, 4), (5, 4), (3, 0)),), evening.transcript
