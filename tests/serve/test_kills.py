"""Kills, signals and second copies."""

import io
import json
import os
import random
import shutil
import signal
import sys
from itertools import chain, count

import pytest

from tests.support.command import DRAW_THE_LINE, LISTEN_UP, ROUNDS, TURNS, Running, typed

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")

KILLS = 100  # in each game
# Between two lines of these, something may be saved or announced. A kill anywhere else leaves the same.
WATCHED = tuple(f"{name}.py" for name in ("app/loop", "app/router", "system/files", "devices/terminal"))
WATCHED_IN_JOURNAL = ("save", "_create", "_append")


def traced(at_each_line, play):
    def line(frame, event, _):
        at_each_line(frame.f_code)
        return line

    def call(frame, *_):
        file, name = frame.f_code.co_filename, frame.f_code.co_name
        saving = name in WATCHED_IN_JOURNAL and file.endswith("journal.py")
        return line if saving or file.endswith(WATCHED) else None

    before = sys.gettrace()
    sys.settrace(call)
    try:
        return play()
    finally:
        sys.settrace(before)


def killed_at(moment, play):
    """The events that a forked game gave out before SIGKILL reached it."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            moments = count()
            with os.fdopen(writing, "w") as out:
                traced(
                    lambda _: next(moments) == moment and os.kill(os.getpid(), signal.SIGKILL),
                    lambda: play(out),
                )
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as printed:
        events = [json.loads(text) for text in printed]
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return events


def standings(events):
    """Scores and Xs, after each event."""
    scores, errors = None, {}
    for event in events:
        scores, errors = event.get("scores", scores), event.get("errors", errors)
        yield scores, {team: xs for team, xs in errors.items() if xs}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "script"), [(LISTEN_UP, TURNS), (DRAW_THE_LINE, ROUNDS)], ids=["lu", "dtl"])
def test_kills_at_random_moments_lose_no_announced_point(game, script, deck, home, scaled):
    def play(out):
        return typed("play", *game, *deck, lines=chain(*script), out=out)

    play(io.StringIO())  # so that no fork has anything left to load
    shutil.rmtree(home)
    moments = []
    whole = traced(moments.append, lambda: play(io.StringIO())).events
    # If one of them is renamed, kills would no longer fall inside it.
    assert all(any(code.co_filename.endswith(name) for code in moments) for name in WATCHED)
    assert set(WATCHED_IN_JOURNAL) <= {it.co_name for it in moments if it.co_filename.endswith("journal.py")}
    assert any(it["event"] == "game_over" for it in whole)
    replies = [0, *(place for place, it in enumerate(whole) if it["event"] == "heard"), len(whole)]
    seen = set()
    for moment in random.Random(8).sample(range(len(moments)), scaled(KILLS)):
        shutil.rmtree(home)
        told = killed_at(moment, play)
        assert told == whole[: len(told)]
        # The game stands as after the reply that was being given; if none was, perhaps after the next.
        ends = [end for end in replies if end >= len(told)][: 2 if len(told) in replies else 1]
        resumed = typed("resume")
        if resumed.status:
            assert "no unfinished game" in resumed.complaint
            assert 0 in ends or len(whole) in ends
        else:
            standing = [*standings(resumed.events)][-1]
            assert standing in [[*standings(whole[:end])][-1] for end in ends if end]
            seen.add(str(standing))
        assert not [*home.rglob("*damaged*")]
    assert len(seen) > 3 + scaled(2)


@pytest.mark.parametrize("sent", ["SIGINT", "SIGTERM"])
@pytest.mark.sampled
def test_a_signal_ends_the_game_saved(sent, deck):
    # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with Running("play", *LISTEN_UP, *deck, "--text") as game:
        signal.signal(signal.SIGINT, before)
        game.play(*TURNS[0])
        game.process.send_signal(getattr(signal, sent))
        assert game.end() == (0, "")
    assert typed("resume").scores == {"Ada": 2, "Ben": 1, "Cleo": 1}


def test_a_second_copy_is_refused_until_the_first_is_killed(deck, home):
    with Running("play", *LISTEN_UP, *deck, "--text") as first:
        first.play(*TURNS[0])
        files = {path: path.read_bytes() for path in home.rglob("*.json*")}
        for command in (["serve"], ["resume"], ["play", *DRAW_THE_LINE, "--wake-word", "umpire"]):
            second = typed(*command)
            assert (second.status, second.printed) == (2, "")
            assert second.complaint.startswith("Another voicehost is already running")
            assert second.complaint.count("\n") == 1
        assert files == {path: path.read_bytes() for path in home.rglob("*.json*")}
        first.play(*TURNS[1])
    assert typed("resume").scores == first.scores
