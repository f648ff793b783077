"""A phase owns its moves: whatever else is handed to it is refused aloud, and changes nothing."""

import ast
from dataclasses import replace

import pytest

from tests.conftest import ROOT
from tests.support.table import draw_the_line, listen_up, set_up
from voicehost.conversation.legal import live_groups
from voicehost.core.equipment import Channel
from voicehost.core.grammar import ENGLISH
from voicehost.core.inputs import typed
from voicehost.core.meanings import Command
from voicehost.core.records import Happened
from voicehost.language.understanding import phases

INTENTS = sorted(
    {
        intent
        for file in ENGLISH.files("hear").values()
        for context in file.values()
        for manner in ("bare", "addressed", "loose", "loose-addressed")
        for intent in context.get(manner, ())
    }
)
SLOTS = {"name": "Ben", "team": "Red", "number": "2", "icon": "cow", "kind": "word", "game": "listen-up"}
SLOTS |= {"house_rule": "fouls=off", "channel": "screen", "side": "pink", "other": "Cleo"}
ANSWERS = ("ready", "finished")
WON = [line for word in ("kite", "castle", "rocket") for line in ("draw the line", f"red guesses {word}")]
MOMENTS = {
    "lobby": set_up,
    "ready": listen_up,
    "own card": lambda: listen_up(channel=Channel.OWN),
    "describing": lambda: listen_up().play("ready"),
    "answering": lambda: listen_up().play(*ANSWERS),
    "holding up": lambda: listen_up(rules={"scoring": "quick"}).play(*ANSWERS),
    "revealed": lambda: listen_up(rules={"scoring": "quick"}).play(*ANSWERS, "pads up"),
    "after a turn": lambda: listen_up().play(*ANSWERS, "kite", "tent"),
    "preparing": draw_the_line,
    "preparing by ear": lambda: draw_the_line(by_ear=["Ada", "Dan"], channel=Channel.SCREEN),
    "racing": lambda: draw_the_line().play("draw the line"),
    "over": lambda: draw_the_line().play(*WON),
    "host leads": lambda: listen_up("Ben", cards=None, rules={"host-leads": "on"}),
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_every_intent_is_handled_or_refused_aloud(moment):
    game = MOMENTS[moment]()
    for intent in INTENTS:
        evening = game.host.evening
        asked = evening.question and evening.question.ask.contexts
        legal = asked or any(intent in group.moves for group in live_groups(evening))
        before = getattr(evening.activity, "state", None), evening.table, evening.preferences
        game.send(Command(intent, typed("tent"), SLOTS, addressed=True))
        if legal:
            assert len(game.latest) > 1 or intent == "stop-talking", intent  # more than falling silent
            game = MOMENTS[moment]()
        else:
            assert game.said and not any(isinstance(it, Happened) for it in game.latest), intent
            assert (evening.activity.state, evening.table, evening.preferences) == before, intent


@pytest.mark.parametrize(
    ("moment", "sample"),
    [("answering", phases.ANSWERING), ("describing", phases.DESCRIBING), ("racing", phases.RACE)],
)
def test_the_phases_that_benchmarks_measure_are_the_games_own(moment, sample):
    expect = MOMENTS[moment]().host.expect
    assert replace(expect, names=(), teams=(), called=(), things=(), keep_voice=False) == sample


@pytest.mark.parametrize(
    ("moment", "lines", "awaited"),
    [
        ("racing", ("referee, give up", "no"), ("race", None)),
        ("racing", ("referee, the sketcher said the word", 13), ("race", None)),
        ("ready", ("referee, give Ben a point", "yes"), ("ready", "Ada")),
        ("ready", ("referee, quit", "referee, quit", "no"), ("ready", "Ada")),
    ],
)
def test_the_last_prompt_is_what_the_host_awaits(moment, lines, awaited):
    game = MOMENTS[moment]().play(*lines)
    assert (game.prompt, game.host.evening.question) == (awaited, None)


def test_no_flow_is_called_and_thrown_away():
    """Without `yield from`, a flow does nothing, and no type checker says so."""
    trees = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "voicehost").rglob("*.py")]
    functions = [it for tree in trees for it in ast.walk(tree) if isinstance(it, ast.FunctionDef)]
    flows = [it for it in functions if it.returns and ast.unparse(it.returns).startswith(("Flow", "Asking"))]
    names = {it.name for it in flows} - {it.name for it in functions if it not in flows} | {"say", "event"}
    calls = [it.value for flow in flows for it in ast.walk(flow) if isinstance(it, ast.Expr)]
    called = [ast.unparse(it.func).rpartition(".")[2] for it in calls if isinstance(it, ast.Call)]
    assert len(flows) > 100 and not names.intersection(called)
