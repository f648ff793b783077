"""The installed command, as users and other programs call it."""

import json
import os
import pty
import subprocess
import sys
import zipfile

import pytest

from tests.conftest import ROOT
from voicehost.cli import main

THREE = ("play", "listen-up", "--players", "Ada,Ben,Cleo")


@pytest.fixture
def run(tmp_path, capsys):
    (tmp_path / "deck.csv").write_text("answer,kind\nkite,drawing\nrocket,speed\ncastle,word\n")

    def run(*arguments, script="", encoding="utf-8"):
        (tmp_path / "script.txt").write_text(script, encoding)
        common = ("--deck", tmp_path / "deck.csv", "--in-order", "--script", tmp_path / "script.txt")
        status = main([arguments[0], *map(str, common), *arguments[1:]])
        return status, *capsys.readouterr()

    return run


def events(output, kind):
    return [event for event in map(json.loads, output.splitlines()) if event["event"] == kind]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "--players", "Ada,Ben"), "at least 3"),
        (("play", "--players", ",".join("abcdefghijklm")), "at most 12"),
        (("play", "--players", "Ada,Ben,ada"), "used twice"),
        (("play", "--players", "Ada,,Ben"), "empty"),
        (("play", "--players", ""), "empty"),
        (("play", "--players", "Ada,Ben," + "x" * 41), "40 characters"),
        (("play", "--players", "Ada,Ben,\x1b[2J"), "control character"),
        (("play", "--players", "Ada,Ben,Referee"), "addresses the host"),
        (("play", "--teams", "Red=Ada+Ben"), "2 to 4 teams"),
        (("play", "--teams", "Red=Ada,Blue=Ben+Cleo"), "Red has 1"),
        (("play", "--teams", "Red=Ada+Ben,Cleo+Dan"), "equals sign"),
        (("play", "--teams", "Red=Ada+Ben,Blue=Ada+Dan"), "used twice"),
        (("play", "listen-up", "--teams", "Red=Ada+Ben,Blue=Cleo+Dan"), "no teams"),
        (("play", "draw-the-line", "--players", "Ada,Ben,Cleo,Dan"), "--teams"),
        (("play", "chess"), "invalid choice"),
        ((*THREE, "--deck", "nowhere.csv"), "nowhere.csv"),
        ((*THREE, "--script", "nowhere.txt"), "nowhere.txt"),
        ((*THREE, "--rule", "speed=9"), "no house rule"),
        ((*THREE, "--rule", "timer=-1"), "whole seconds"),
        ((*THREE, "--rule", "fouls=some"), "warn, off, penalty"),
        ((*THREE, "--rule", "fouls"), "lacks a value"),
        ((*THREE, "--wake-word", "r2 d2"), "one ordinary"),
        (("resume",), "no unfinished game"),
    ],
)
def test_bad_input_gets_one_line_and_status_two(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("line", ["wait -3", "wait 1e9", "wait 99999999", "wait 5 minutes", "x" * 2001])
def test_a_bad_script_is_refused_before_a_game_starts(run, home, line):
    status, _, err = run(*THREE, script=f"ready\n{line}\n")
    assert (status, "Line 2" in err, list(home.glob("games/*"))) == (2, True, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_plays_however_it_was_saved(run, encoding):
    script = "# a turn\r\nADA : ready\r\n\r\nAda: terminé\r\nBen: kite\r\nCleo: pass"
    _, out, _ = run(*THREE, "--json", script=script, encoding=encoding)
    assert events(out, "scores")[-1]["scores"] == {"Ada": 1, "Ben": 1, "Cleo": 0}


def test_json_holds_a_card_only_if_the_screen_was_asked_for(run):
    assert "kite" not in run(*THREE, "--json", script="Ada: my card")[1]
    out = run(*THREE, "--json", "--secrets", "screen", script="Ada: my card")[1]
    assert [event["to"] for event in events(out, "say") if "kite" in event["text"]] == ["Ada"]


def test_a_resumed_game_is_paused_with_its_scores_and_time(run, tmp_path):
    run(*THREE, script="ready\nfinished\nkite\npass\nready\nwait 70")
    (tmp_path / "deck.csv").write_text("answer\nsock\n")
    script = "wait 500\nreferee, time left\nreferee, resume\nwait 50\nrocket\nrocket"
    status, out, _ = run("resume", "--json", script=script)
    assert (status, "50 seconds left" in out) == (0, True)
    assert [event["left"] for event in events(out, "timer")] == [30, 10, 0]
    scores = [event["scores"] for event in events(out, "scores")]
    assert scores == [{"Ada": 1, "Ben": 1, "Cleo": 0}, {"Ada": 3, "Ben": 5, "Cleo": 2}]


class Screen:
    """The command on a real pseudo-terminal."""

    def __init__(self, *arguments, **environment):
        self.keys, far_end = pty.openpty()
        command = [sys.executable, "-m", "voicehost", *arguments]
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
        self.process = subprocess.Popen(command, env=os.environ | environment, **ends)
        os.close(far_end)

    def until(self, text, typed=None):
        if typed is not None:
            os.write(self.keys, f"{typed}\n".encode())
        shown = ""
        while text not in shown:
            shown += os.read(self.keys, 4096).decode()
        return shown

    def end(self):
        os.write(self.keys, b"\x04")
        status = self.process.wait(60)
        os.close(self.keys)
        return status


def test_a_card_is_shown_on_a_page_that_is_cleared(run, tmp_path):
    screen = Screen(*THREE, "--text", "--deck", tmp_path / "deck.csv", "--in-order")
    assert "\x1b" not in screen.until("type: my card")
    shown = screen.until("Press Enter", "my card")
    assert shown.index("\x1b[?1049h") < shown.index("kite")
    assert "\x1b[2J\x1b[?1049l" in screen.until("say ready", "")
    assert screen.end() == 0


def test_typed_play_is_offered_when_there_can_be_no_voice(tmp_path):
    screen = Screen(*THREE, "--mute", "--in-order", VOICEHOST_MODEL=str(tmp_path / "no-model"))
    assert "Traceback" not in screen.until("Play by typing instead?")
    screen.until("Ada leads", "yes")
    assert screen.end() == 0


@pytest.mark.slow
def test_a_built_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = "import sys, voicehost.cli as c, voicehost.core.grammar as g; print(g.DATA); sys.exit(c.main())"
    played = subprocess.run(
        [sys.executable, "-c", program, *THREE, "--in-order", "--script", "-"],
        input="my card\nready\ndraw an egg\nfinished\npass\npass\n",
        cwd=tmp_path / "site",
        capture_output=True,
        text=True,
        check=True,
    )
    assert played.stdout.startswith(str(tmp_path / "site" / "voicehost" / "data"))
    assert "The card was" in played.stdout
