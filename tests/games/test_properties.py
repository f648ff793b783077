"""Random evenings: any run of moves, commands, waits and nonsense."""

import random
import re
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import trials
from tests.support.table import CARDS, draw_the_line, listen_up, set_up
from voicehost.core.card import Card, Kind
from voicehost.core.equipment import Channel
from voicehost.core.pile import Dealt
from voicehost.core.records import Happened, Opened
from voicehost.games.catalogue import GAMES
from voicehost.games.listen_up.rules import Scored
from voicehost.language.understanding.intents import live_sentences
from voicehost.storage.journal import Journal

NAMES = ("Ada", "Ben", "Cleo", "Dan")
# Enough never to be reshuffled, and words that no line of the host holds.
SECRETS = [
    Card(f"zq{a}{b}x", list(Kind)[ord(b) % 3], "Hint") for a in "bcdfg" for b in "abcdefghijklmnopqrst"
]
LISTEN_UP = [
    *["ready", "finished", "ANSWER", "sock", "pass"] * 4,
    *(
        "my card",
        "how big is it",
        "draw an egg",
        "not yet",
        "yes",
        "no",
        "nobody",
        "Ben",
        "pads up",
        "everyone",
    ),
    *(f"referee, {it}" for it in ("accept Ben", "reject Cleo", "false information", "Dan asked a question")),
    *(f"referee, {it}" for it in ("Ada said the answer", "give Ben a point", "undo", "undo", "more time")),
    *(f"referee, {it}" for it in ("quick scoring", "roll call", "fouls cost a point", "new card", "repeat")),
]
DRAW_THE_LINE = [
    *["draw the line", "ANSWER", "sock", "red guesses sock", "blue guesses ANSWER"] * 3,
    *(
        "my word",
        "one",
        "two",
        "one oh one",
        "next",
        "not yet",
        "yes",
        "no",
        "nobody",
        "red",
        "no I said ANSWER",
    ),
    *(f"referee, {it}" for it in ("accept that", "accept blue", "reject that", "undo", "undo", "give up")),
    *(f"referee, {it}" for it in ("take turns", "where are we", "hint", "new word", "Ben plays by ear")),
]
CHANGES = [
    *(
        f"referee, {it}"
        for it in ("add Eve", "add Ben", "remove Ben", "remove Ada", "remove Eve", "skip Ada")
    ),
    *(f"referee, {it}" for it in ("rename Dan to Danny", "swap Ben and Cleo", "Ben sketches", "redo", "why")),
    *(f"referee, {it}" for it in ("last round", "finish the game", "we said it first", "what did Ben say")),
]
WHO = st.sampled_from([None, None, None, "voice", *NAMES])
CHANNELS = st.sampled_from([Channel.WHISPER, Channel.SCREEN, Channel.BOOKLET, Channel.EARPIECE])


def moves(lines):
    return st.lists(st.tuples(WHO, st.sampled_from([*lines, 7, 70])), min_size=25, max_size=70)


def make(game, who, move):
    """Gives the answer if this move said it aloud."""
    card = getattr(game.host.evening.activity, "card", None)
    if not isinstance(move, str):
        game.play(move)
        return None
    text = move.replace("ANSWER", card.answer if card else "sock")
    if who == "voice":
        game.speak(text.lower().replace(",", ""))
    else:
        game.play(f"{who}: {text}" if who else text)
    return card.answer if card and text != move else None


def announced(game):
    totals, turn = dict.fromkeys(NAMES, 0), []
    for output in game.outputs:
        key, values = getattr(output, "key", ""), getattr(output, "values", {})
        changes = values if key == "host.points" else {}
        if key == "listen-up.got_it":
            changes = dict.fromkeys(values["names"], values["each"].values["points"])
        elif key == "listen-up.false_information":
            changes = {values["leader"]: -values["count"]}
        elif key == "listen-up.turn_withdrawn":
            changes = {name: -points for name, points in turn[-1].items()}
        elif isinstance(output, Happened) and isinstance(output.fact, Scored):
            turn = [*turn, output.fact.points]
        elif key in ("listen-up.undone_turn", "listen-up.undone_amendment"):
            turn = turn[:-1]
        for name, points in changes.items():
            totals[name] += points
    return totals


def assert_no_card_came_twice(game):
    """A card is its place in one game's list, and a rematch has a new list."""
    dealt = set()
    for output in game.outputs:
        if isinstance(output, Opened):
            dealt = set()
        elif isinstance(output, Happened) and isinstance(output.fact, Dealt):
            assert output.fact.card not in dealt
            dealt.add(output.fact.card)


def assert_keeps_secrets(game, moves):
    """A word is public only once a player has said it, or its card is out of play."""
    said = set()
    for who, move in moves:
        said.add(make(game, who, move))
        revealed = {event["answer"] for event in game.events("reveal")}
        assert set(re.findall(r"zq..x", game.public)) <= said | revealed
        card = game.host.evening.activity.card
        assert not card or card.answer not in revealed or getattr(game.state, "revealed", False)
        if knowers := getattr(getattr(game.state, "word", None), "knowers", ()):
            assert {*knowers}.isdisjoint(game.state.all_guessers)


@settings(max_examples=trials(60))
@given(moves([move for move in LISTEN_UP if "repeat" not in move]))
def test_scores_are_the_sum_of_the_announced_changes(moves):
    game = listen_up(*NAMES, cards=SECRETS)
    for who, move in moves:
        make(game, who, move)
        assert game.scores == game.state.scores == announced(game)


@settings(max_examples=trials(60))
@given(moves([move for move in LISTEN_UP if "undo" not in move]))
def test_undo_walks_back_through_every_score_and_deals_no_card_twice(moves):
    game = listen_up(*NAMES, cards=SECRETS)
    history = [game.scores]
    for who, move in moves:
        make(game, who, move)
        history += [game.scores] if game.scores != history[-1] else []
    walked = [game.scores]
    while not game.play("referee, undo").told("host.nothing_to_undo"):
        walked += [game.scores] if game.scores != walked[-1] else []
    assert walked == history[::-1]
    assert_no_card_came_twice(game)


@settings(max_examples=trials(40))
@given(moves(LISTEN_UP + CHANGES), CHANNELS)
def test_listen_up_lets_no_secret_out(moves, channel):
    game = listen_up(*NAMES, cards=SECRETS, channel=channel)
    assert_keeps_secrets(game, moves)
    assert_no_card_came_twice(game)


@settings(max_examples=trials(60))
@given(moves(DRAW_THE_LINE + CHANGES), CHANNELS)
def test_draw_the_line_lets_no_secret_out_and_stays_within_its_rules(moves, channel):
    game = draw_the_line(cards=SECRETS, channel=channel)
    assert_keeps_secrets(game, moves)
    assert_no_card_came_twice(game)
    assert game.scores == game.state.scores
    assert max(game.scores.values()) <= 3
    assert all(max(event["errors"].values()) <= 3 for event in game.events("round"))


@settings(max_examples=trials(30))
@given(
    st.one_of(
        st.tuples(st.just(listen_up), moves(LISTEN_UP + CHANGES)),
        st.tuples(st.just(draw_the_line), moves(DRAW_THE_LINE + CHANGES)),
    )
)
def test_a_saved_game_replays_to_the_same_state(tmp_path_factory, case):
    sit, moves = case
    game = sit(*(NAMES if sit is listen_up else ()), cards=CARDS)
    for who, move in moves:
        make(game, who, move)
    home = tmp_path_factory.mktemp("home")
    journal = Journal(home, GAMES)
    for reply in game.replies:
        journal.save(reply)
    saved = Journal(home, GAMES).reopen()
    assert (saved is None) == game.state.over
    if saved:
        later = set_up()
        later.host.resume(saved)
        assert later.state == game.state


STARTS = [
    lambda: set_up(cards=None),
    lambda: listen_up(*NAMES, cards=None, by_ear=["Ada", "Cleo"], channel=Channel.SCREEN),
    lambda: listen_up(*NAMES, cards=None, channel=Channel.OWN),
    lambda: draw_the_line(cards=None, by_ear=["Ada", "Ben"]),
    lambda: draw_the_line(cards=None, channel=Channel.OWN, microphones=2),
    lambda: listen_up("Ada", "Ben", cards=None, rules={"host-leads": "on"}),
]


@pytest.mark.slow
@settings(max_examples=trials(40))
@given(st.sampled_from(STARTS), st.lists(st.text(), min_size=1), st.integers())
def test_whatever_is_said_or_typed_the_host_can_still_be_asked_for_help(start, nonsense, seed):
    dice = random.Random(seed)
    game = start()
    for _ in range(120):
        listen = game.host.expect
        marks = {"thing": "sock", "number": dice.choice(["two", "101", "999"]), "icon": "cow", "words": "Eve"}
        marks = defaultdict(lambda: "Eve", marks, time="five minutes")
        sentences = live_sentences(listen)
        # The always-there commands far outnumber a phase's own sentences.
        own = [it for it in sentences if not it.startswith("referee")] or sentences
        move = dice.choice([dice.choice(sentences), dice.choice(own), dice.choice(own)]).format_map(marks)
        move = dice.choice([move] * 6 + [dice.choice(nonsense), "ANSWER", "finished", "sock", "three", 9])
        make(game, dice.choice([None, None, "voice", *game.host.evening.table.names]), move)
        if game.host.done:
            return
    assert game.play("referee, help").said
