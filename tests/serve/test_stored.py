"""Arbitrary saved games and settings: a clear refusal, or a game that can be played on."""

import copy
import json
import os
import random
import shutil
from dataclasses import replace
from functools import cache
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import trials
from tests.support.command import DRAW_THE_LINE, LISTEN_UP, ROUNDS, TURNS, typed
from tests.support.table import CARDS, draw_the_line, listen_up, sit
from voicehost.core.equipment import Channel
from voicehost.core.records import Opened, Remembered
from voicehost.games.catalogue import GAMES
from voicehost.storage.decks.deck import built_in
from voicehost.storage.journal import Journal, encode
from voicehost.storage.settings import Settings

ROUNDS_OF_FUZZ = int(os.environ.get("FUZZ", 1))
ODD = [
    *(None, True, False, 0, 1, 2, -1, 7, 99, 10**30, 0.5, -0.5, float("nan"), float("inf")),
    *(
        "",
        " ",
        "Ada",
        "Zed",
        "Red",
        "over",
        "{0}",
        "\x1b[2J",
        "\ud800",
        "x" * 500,
        "referee",
        "draw-the-line",
    ),
    *([], [[]], [0], [[9, 9]], ["Zed"], {}, {"Zed": 1}, {"fact": "Seen"}),
]
ASKS = [f"referee, {it}" for it in ("help", "score", "whose turn", "time left", "rules", "repeat")]
MOVES = [
    *chain(*TURNS, *ROUNDS),
    *ASKS,
    *("my card", "my word", "the shapes", "next", "again", "back", "yes", "no", "nobody", "pads up", "kite"),
    *("not yet", "wait 130", "play again", "describe my drawing", "pass", "Ben: where am I", "ready path"),
    *(f"referee, {it}" for it in ("undo", "undo", "reject Ben", "accept that", "give up", "new card")),
    *(f"referee, {it}" for it in ("trace the picture", "more time", "hint", "where are we", "keep that")),
]


@cache
def sittings():
    pictures = [card for card in built_in("listen-up").cards if card.picture]
    paths = [card for card in built_in("draw-the-line").cards if card.path]
    cards = [
        replace(it, picture=a.picture, path=b.path) for it, a, b in zip(CARDS, pictures, paths, strict=False)
    ]
    screen = {"cards": cards, "channel": Channel.SCREEN}
    turns = [
        4 if text.startswith("wait") else text for text in chain(*TURNS[:3], ["referee, undo"], *TURNS[3:])
    ]
    rounds = [*chain(*ROUNDS[:2]), "Ben: referee, reject that", "referee, undo", *chain(*ROUNDS[2:])]
    led = ["next", "sock", "kite", "referee, reject that", "next", "castle", "sock", "referee, undo"]
    return (
        listen_up(**screen).play(*turns),
        listen_up(by_ear=["Ada"], rules={"scoring": "quick"}, **screen).play(*turns),
        listen_up(channel=Channel.OWN).play("a word card", *TURNS[0], "kite"),
        draw_the_line(rules={"round-timer": "120"}, **screen).play(*rounds),
        draw_the_line(by_ear=["Ada", "Ben"], **screen).play("my word", "yes", "ready path", *rounds),
        listen_up("Ada", rules={"host-leads": "on"}, **screen).play(*led),
        sit("draw-the-line", ["Ada"], rules={"host-leads": "on"}, **screen).play(*led),
    )


def entries_of(sitting, home):
    journal = Journal(home, GAMES)
    for reply in sitting.replies:
        journal.save(reply)
    entries = [json.loads(text) for text in next(home.glob("games/*")).read_text().splitlines()]
    return [{key: value for key, value in entry.items() if key != "crc"} for entry in entries]


def mutate(value, dice):
    """Change one thing, at any depth."""
    key = dice.choice(list(value)) if isinstance(value, dict) else dice.randrange(len(value))
    if isinstance(value[key], dict | list) and value[key] and dice.random() < 0.9:
        mutate(value[key], dice)
    elif dice.random() < 0.15:
        del value[key]
    else:
        alike = [it for it in ODD if type(it) is type(value[key])]
        value[key] = copy.deepcopy(dice.choice(alike if dice.random() < 0.7 else ODD))


def mutated_game(entries, dice):
    first, *rest = copy.deepcopy(entries[: dice.randint(2, len(entries))])
    for _ in range(dice.choice([1, 1, 2, 4])):
        match dice.randrange(6):
            case 0:
                mutate(first, dice)
            case 1 if len(rest) > 1:
                del rest[dice.randrange(len(rest))]
            case 2:
                rest.insert(dice.randint(0, len(rest)), copy.deepcopy(dice.choice(entries[1:])))
            case _ if entry := dice.choice(rest[-3:]):
                mutate(entry, dice)
    return b"".join(map(encode, [first, *rest]))


def resume_from(data, home, dice):
    shutil.rmtree(home, ignore_errors=True)
    (home / "games").mkdir(parents=True)
    (home / "games" / "000001.jsonl").write_bytes(data)
    lines = [*ASKS[:4], "referee, resume", *dice.choices(MOVES, k=14)]
    ended = typed("resume", "--secrets", "screen", lines=lines)
    if ended.status:
        assert (ended.status, ended.printed, ended.complaint.count("\n")) == (2, "", 1)
        assert data in [path.read_bytes() for path in home.glob("games/*")]
    else:
        assert ended.scores
        assert "damaged" not in typed("resume").complaint
    return ended.status


@pytest.mark.parametrize("kind", range(7))
def test_every_moment_of_a_real_game_can_be_reopened(kind, home):
    journal, settings = Journal(home, GAMES), Settings(home)
    for reply in sittings()[kind].replies:
        journal.save(reply)
        if any(getattr(it, "over", True) is False or isinstance(it, Opened) for it in reply):
            assert Journal(home, GAMES).reopen() or any(getattr(it, "over", False) for it in reply)
        for output in reply:
            if isinstance(output, Remembered):
                settings.save(output.preferences)
                assert Settings(home).preferences == output.preferences


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("kind", range(7))
def test_saved_games_with_good_checksums_and_any_content(kind, home):
    entries = entries_of(sittings()[kind], home)
    statuses = set()
    for seed in range(40 * ROUNDS_OF_FUZZ):
        dice = random.Random(seed)
        statuses.add(resume_from(mutated_game(entries, dice), home, dice))
    assert statuses == {0, 2}


@settings(max_examples=trials(80))
@given(st.binary(), st.integers(0, 9000), st.integers(0, 9000))
def test_saved_games_with_any_bytes(tmp_path_factory, home, junk, start, length):
    entries = entries_of(sittings()[3], tmp_path_factory.mktemp("whole"))
    data = b"".join(map(encode, entries[:-3]))
    start = len(data) - start % (len(data) + 1)
    resume_from(data[:start] + junk + data[start + length :], home, random.Random(start))


def play_with(data, home, deck, dice):
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    (home / "settings.json").write_bytes(data)
    wake = Settings(home).preferences.wake_word
    (home / "settings.json").write_bytes(data)
    set_up = [f"{wake}, let's play", dice.choice(["listen up", "draw the line"]), "yes"]
    command = dice.choice([["serve"], ["serve"], ["play", *LISTEN_UP], ["play", *DRAW_THE_LINE]])
    ended = typed(*command, *deck, lines=[*set_up, *TURNS[0], *dice.choices(MOVES, k=8), f"{wake}, faster"])
    assert ended.status == 0 or (ended.status, ended.complaint.count("\n")) == (2, 1)
    refused = "settings" in ended.said
    assert not refused or data in [path.read_bytes() for path in home.glob("settings*")]
    assert refused or not Settings(home).notice
    return refused


@pytest.mark.slow
def test_settings_with_any_content(home, deck):
    real = []
    for game, moves in ((LISTEN_UP, TURNS[:3]), (DRAW_THE_LINE, ROUNDS[:2])):
        presets = ["referee, keep that", "referee, faster for Ada", "referee, no fouls"]
        typed("play", *game, *deck, lines=[*chain(*moves), *presets])
        real.append(json.loads((home / "settings.json").read_bytes()))
    refusals = set()
    for seed in range(trials(120) * ROUNDS_OF_FUZZ):
        dice = random.Random(seed)
        data = copy.deepcopy(dice.choice(real))
        mutate(dice.choice([data, data, data["last_table"]]), dice)
        refusals.add(play_with(json.dumps(data).encode(), home, deck, dice))
    assert refusals == {True, False}


@settings(max_examples=trials(20))
@given(
    st.binary() | st.sampled_from([b"[" * 100_000, b"null", b'{"format": "1"}', b'{"format": ' + b"9" * 5000])
)
def test_settings_with_any_bytes(home, deck, data):
    assert play_with(data, home, deck, random.Random(1))
