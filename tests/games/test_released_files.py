"""Files that a release stored, which every later version must open whole. Never edit the fixtures."""

import json
import shutil

import pytest

from tests.conftest import ROOT
from voicehost.cli import main
from voicehost.core.equipment import Channel
from voicehost.storage.settings import Settings

FIXTURES = ROOT / "tests" / "fixtures"
FORMAT_1 = FIXTURES / "format-1"


@pytest.fixture
def resume(home, tmp_path, capsys):
    def resume(game, *lines, format=1):
        (home / "games").mkdir(parents=True)
        shutil.copy(FIXTURES / f"format-{format}" / f"{game}.jsonl", home / "games" / "000001.jsonl")
        (tmp_path / "script").write_text("\n".join(("referee, resume", *lines)), "utf-8")
        assert main(["resume", "--json", "--script", str(tmp_path / "script")]) == 0
        events = list(map(json.loads, capsys.readouterr().out.splitlines()))
        return lambda kind, field: [event[field] for event in events if event["event"] == kind]

    return resume


def test_listen_up_goes_on_in_the_middle_of_a_speed_card(resume):
    events = resume("listen-up", "referee, time left", "wait 75", "Zoë: lighthouse", "Ada: pass")
    assert "1 minute 15 seconds left." in events("say", "text")
    assert events("scores", "scores") == [{"Ada": 2, "Ben": 1, "Zoë": 0}, {"Ada": 2, "Ben": 3, "Zoë": 2}]


def test_draw_the_line_goes_on_in_the_middle_of_a_race(resume):
    events = resume("draw-the-line", "Ben: three", "blue guesses anchor")
    assert events("round", "errors")[0] == {"Red": 0, "Blue": 1}
    assert events("icon", "move") == ["next"]
    assert events("scores", "scores") == [{"Red": 1, "Blue": 0}, {"Red": 1, "Blue": 1}]


def test_a_game_that_the_host_leads_goes_on(resume):
    assert resume("host-leads", "snowman")("scores", "scores") == [{"Ada": 2}, {"Ada": 4}]


def test_listen_up_goes_on_after_players_came_and_went(resume):
    lines = ("Zoë: finished", "Ada: kite", "Benny: pass", "Eve: pass", "Ada: referee, add Cleo")
    events = resume("listen-up", *lines, format=2)
    assert events("scores", "scores")[0] == {"Ada": 2, "Benny": 1, "Zoë": 0, "Eve": 2}
    assert events("scores", "scores")[-1] == {"Ada": 3, "Benny": 1, "Zoë": 1, "Eve": 2, "Cleo": 1}
    assert events("prompt", "player")[-1] == "Eve"


def test_draw_the_line_goes_on_after_its_teams_changed(resume):
    events = resume("draw-the-line", "green guesses kite", format=2)
    assert events("round", "teams")[0] == {"Red": ["Ada", "Dan", "Eve"], "Green": ["Cleo", "Ben"]}
    assert events("round", "sketchers")[0] == {"Red": "Ada", "Green": "Ben"}
    assert events("round", "errors")[0] == {"Red": 0, "Green": 1}
    assert events("scores", "scores") == [{"Red": 1, "Green": 0}, {"Red": 1, "Green": 1}]


def test_settings_open_whole(home):
    home.mkdir()
    shutil.copy(FORMAT_1 / "settings.json", home)
    kept = Settings(home).preferences
    assert (kept.volume, kept.house, kept.recent) == (1.0, {"strictness": "strict"}, ("sailboat",))
    assert (kept.synonyms, kept.bests) == ({"sailboat": ("ship",)}, {"listen-up/ada": 7})
    zoe = kept.known("Zoë")
    assert (zoe.by_ear, zoe.rate, zoe.channel) == (True, 230, Channel.WHISPER)
    assert kept.last_table.names == ["Ada", "Ben", "Zoë"]
