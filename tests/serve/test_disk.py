"""Full and read-only disks, and damaged files."""

import json
import shutil
import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest

from tests.support.command import DRAW_THE_LINE, LISTEN_UP, ROUNDS, TURNS, Running, typed
from voicehost.storage.journal import GAMES_KEPT

NOT_SAVED = "host.trouble_saving"
AFTER_ONE = {"Ada": 2, "Ben": 1, "Cleo": 1}
AFTER_TWO = {"Ada": 1, "Ben": 3, "Cleo": 2}


@pytest.fixture
def small_disk(home):
    """Runs a command with its home on a small disk, which no other process sees."""
    home.mkdir()

    def within(options):
        mount = f'mount -t tmpfs -o size=256k,{options} tmpfs "$VOICEHOST_HOME" && exec "$@"'
        return ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]

    if not shutil.which("unshare") or subprocess.run([*within("rw"), "true"], check=False).returncode:
        pytest.skip("this system allows no private mount")
    return within


def as_seen_by(game, path):
    return Path(f"/proc/{game.process.pid}/root{path}")


def remount(game, home, mode):
    enter = ["nsenter", f"--target={game.process.pid}", "--user", "--mount", "--preserve-credentials"]
    subprocess.run([*enter, "mount", "--options-mode=ignore", "-o", f"remount,{mode}", home], check=True)


def saved_scores(game, home):
    shutil.copytree(as_seen_by(game, home), home, dirs_exist_ok=True)
    return typed("resume").scores


def test_a_disk_that_fills_is_mentioned_once_and_saving_goes_on_when_there_is_room(small_disk, deck, home):
    with Running("play", *LISTEN_UP, *deck, "--script", "-", within=small_disk("rw")) as game:
        game.play(*TURNS[0])
        filler = as_seen_by(game, home / "filler")
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(300_000))
        game.play(*TURNS[1], "Cleo: ready", "wait 100")
        assert game.scores == AFTER_TWO
        filler.unlink()
        game.play("wait 1")
        assert game.times(NOT_SAVED) == 1
        assert saved_scores(game, home) == AFTER_TWO
    assert typed("resume", lines=["referee, time left"]).times("host.time_left", time="19 seconds")


def test_a_read_only_disk_is_mentioned_once_and_the_whole_game_is_saved_later(small_disk, deck, home):
    with Running("play", *LISTEN_UP, *deck, "--script", "-", within=small_disk("ro")) as game:
        game.play(*TURNS[0])
        assert game.scores == AFTER_ONE
        assert not [*as_seen_by(game, home).iterdir()]
        remount(game, home, "rw")
        game.play(*TURNS[1])
        assert game.times(NOT_SAVED) == 1
        assert saved_scores(game, home) == AFTER_TWO


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_write_that_stops_half_way_costs_nothing(deck, home):
    import resource

    with Running("play", *LISTEN_UP, *deck, "--script", "-") as game:
        game.play(*TURNS[0])
        [path] = home.glob("games/*")
        limit = path.stat().st_size + 20
        _, most = resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (limit, most))
        game.play(*TURNS[1])
        assert path.stat().st_size == limit
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (most, most))
        game.play()
        game.play()
        assert game.times(NOT_SAVED) == 1
    assert typed("resume").scores == AFTER_TWO
    assert [*home.glob("games/*")] == [path]


def test_a_smart_speaker_keeps_an_unsaved_game_while_it_waits(deck, home):
    typed("play", *LISTEN_UP, *deck)
    shutil.rmtree(home / "games")
    (home / "games").touch()  # nothing can be saved in there
    start = ["referee, let's play Listen Up", "yes"]
    evening = typed("serve", *deck, lines=[*start, *TURNS[0], "wait 3600", *start, *TURNS[1]])
    assert evening.states == ["waiting", "awake", "waiting", "awake"]
    assert evening.scores == AFTER_TWO
    assert evening.times(NOT_SAVED) == 2  # once to each sitting


def test_a_saved_game_that_is_deleted_in_play_is_written_again(deck, home):
    with Running("play", *LISTEN_UP, *deck, "--script", "-") as game:
        game.play(*TURNS[0])
        shutil.rmtree(home / "games")
        game.play(*TURNS[1])
    assert typed("resume").scores == AFTER_TWO


@pytest.fixture
def saved(deck, home):
    typed("play", *LISTEN_UP, *deck, lines=chain(*TURNS[:2]))
    return home / "games" / "000001.jsonl"


def kept(home):
    return [path.read_bytes() for path in sorted(home.rglob("*.damaged-*"))]


@pytest.mark.parametrize("tail", [b'{"facts":[{"fact":"Beg', bytes(4096), b"\xff\xfe\n"])
def test_a_torn_last_line_is_passed_over(tail, saved, home):
    torn = saved.read_bytes() + tail
    saved.write_bytes(torn)
    resumed = typed("resume", lines=TURNS[2])
    assert resumed.of("scores")[0]["scores"] == AFTER_TWO != resumed.scores
    assert typed("resume").scores == resumed.scores
    assert kept(home) == [torn]


def test_a_last_line_that_lacks_only_its_end_counts(saved, home):
    saved.write_bytes(saved.read_bytes()[:-1])
    resumed = typed("resume", lines=TURNS[2])
    assert resumed.of("scores")[0]["scores"] == AFTER_TWO
    assert (typed("resume").scores, kept(home)) == (resumed.scores, [])


def test_damage_to_a_move_is_told_and_the_moves_before_it_are_kept(saved, home):
    damaged = saved.read_bytes().replace(b'"Ben":2', b'"Ben":9')
    saved.write_bytes(damaged)
    refused = typed("resume")
    assert refused.status == 2
    assert "damaged" in refused.complaint
    assert typed("resume").scores == AFTER_TWO | {"Ben": 1, "Cleo": 1}
    assert kept(home) == [damaged]


@pytest.mark.parametrize("command", ["resume", "serve"])
def test_damaged_saved_games_are_set_aside_and_never_overwritten(command, saved, deck, home):
    for damage in (b"", b"\x00\xff"):
        saved.write_bytes(damage)
        ended = typed(command, lines=["referee, let's play"])
        assert "is damaged, and is kept as" in ended.complaint
        assert (ended.status == 2) if command == "resume" else (ended.times("serve.game_unusable"))
        typed("play", *LISTEN_UP, *deck)
    assert kept(home) == [b"", b"\x00\xff"]


def test_damaged_settings_are_set_aside_and_never_overwritten(deck, home):
    home.mkdir()
    damages = [b'{"format": 1, "volume"', b'{"format": 1, "rate": 9000}']
    for damage in damages:
        (home / "settings.json").write_bytes(damage)
        assert typed("play", *LISTEN_UP, *deck, lines=["referee, quieter"]).times("problems.settings_damaged")
        assert json.loads((home / "settings.json").read_bytes())["volume"] < 0.8
    assert kept(home) == damages


def test_files_of_a_newer_version_are_left_alone(saved, deck, home):
    for path in (saved, home / "settings.json"):
        path.write_text('{"format": 99}\n')
    assert "newer voicehost" in typed("resume").complaint
    assert typed("play", *LISTEN_UP, *deck, lines=["referee, quieter"]).times("problems.settings_newer")
    assert saved.read_text() == (home / "settings.json").read_text() == '{"format": 99}\n'


@pytest.mark.parametrize(
    ("game", "before", "after"),
    [
        (LISTEN_UP, [*chain(*TURNS[:2]), "Cleo: ready", "wait 45"], [*chain(TURNS[2][2:], *TURNS[3:])]),
        (
            (*DRAW_THE_LINE, "--rule", "round-timer=120"),
            [*ROUNDS[0], "Ben: draw the line", "wait 45"],
            [*chain(ROUNDS[1][1:], *ROUNDS[2:])],
        ),
    ],
    ids=["lu", "dtl"],
)
def test_a_changed_deck_changes_nothing_in_a_resumed_game(game, before, after, deck):
    whole = typed("play", *game, *deck, lines=before + after)
    begun = typed("play", *game, *deck, lines=before)
    deck[1].write_text("answer\ntoaster\n")
    resumed = typed("resume", *deck, lines=["wait 30", "referee, time left", "referee, resume", *after])
    assert resumed.times("host.time_left", time="1 minute 15 seconds")
    assert resumed.of("scores")[0]["scores"] == begun.scores
    assert begun.of("reveal") + resumed.of("reveal") == whole.of("reveal")
    assert (resumed.scores, resumed.of("game_over")) == (whole.scores, whole.of("game_over"))


def test_only_the_latest_games_are_kept(deck, home):
    for _ in range(GAMES_KEPT + 3):
        typed("play", *LISTEN_UP, *deck)
    assert sorted(int(path.stem) for path in home.glob("games/*")) == [*range(4, GAMES_KEPT + 4)]
