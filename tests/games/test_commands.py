import pytest

from tests.support.table import draw_the_line, listen_up, set_up
from voicehost.core.grammar import toml
from voicehost.core.inputs import Fault, Trouble
from voicehost.core.outputs import Hush, Tune
from voicehost.core.preferences import Preferences

MOMENTS = {
    "set-up": lambda: set_up(),
    "naming": lambda: set_up().play("listen up", "Ada"),
    "ready": lambda: listen_up(),
    "describing": lambda: listen_up().play("ready"),
    "who": lambda: listen_up().play("ready", "how big is it"),
    "answering": lambda: listen_up().play("ready", "finished"),
    "paused": lambda: listen_up().play("referee, pause"),
    "preparing": lambda: draw_the_line(),
    "racing": lambda: draw_the_line().play("draw the line"),
    "led": lambda: listen_up("Ada", cards=None, rules={"host-leads": "on"}),
}
ALWAYS = [
    *("repeat", "score", "whose turn", "time left", "help", "what can I say now", "rules", "pause", "resume"),
    *("undo", "louder", "quieter", "faster", "slower", "shorter", "quit", "teach us"),
    *(f"rules for {ways[0]}" for ways in toml("hear/shared")["lists"]["topic"].values()),
    *(ways[0] for ways in toml("hear/shared")["lists"]["house_rule"].values()),
]


@pytest.mark.parametrize("moment", MOMENTS)
def test_every_command_is_answered_at_every_moment_and_costs_nothing(moment):
    for command in ALWAYS:
        game = MOMENTS[moment]()
        game.play(f"referee, {command}")
        assert game.said, command
        assert not any(key.startswith(("host.not_understood", "host.nearest")) for key in game.lines), command
        assert len(game.events("scores")) <= 1


def test_help_fits_the_moment():
    helps = [moment().play("referee, help").said for moment in MOMENTS.values()]
    assert len(set(helps)) == len(helps)


def test_stop_talking_silences_the_host_and_repeat_brings_the_line_back():
    game = listen_up().play("referee, score")
    said = game.said
    game.play("referee, stop talking")
    assert (Hush() in game.latest, game.lines) == (True, ["host.hushed"])
    assert game.play("referee, repeat").said == said


def test_the_wake_word_alone_holds_for_a_moment():
    assert listen_up().speak("referee").cues == ["listening"]
    assert listen_up().speak("referee").speak("score").lines == ["host.scores"]
    assert listen_up().speak("referee").play(10).speak("score").said == ""


def test_the_wake_word_is_a_setting():
    game = listen_up(preferences=Preferences(wake_word="umpire"))
    assert game.speak("referee pause").said == ""
    assert "umpire, resume" in game.speak("umpire pause").said


def test_volume_and_speed_change_within_limits_and_are_kept():
    game = listen_up().play(*["referee, louder"] * 3, *["referee, slower"] * 4)
    assert [it for it in game.outputs if isinstance(it, Tune)][-1] == Tune(1.0, 120)
    assert (game.host.evening.preferences.volume, game.host.evening.preferences.rate) == (1.0, 120)


def test_a_phrase_is_taught_once():
    game = listen_up()
    assert "say: finished" in game.play("ready").said
    assert game.play("finished", "pass", "pass").play("ready").said in ("Go.", "Go ahead.")


@pytest.mark.parametrize(("reply", "done"), [("Yes.", True), (" NO! ", False), ("don't", False), (60, False)])
def test_quitting_is_confirmed(reply, done):
    assert listen_up().play("Ada: referee, quit", reply).host.done == done


@pytest.mark.parametrize(
    ("line", "told", "values"),
    [
        ("Zed: ready", "problems.not_playing", {"name": "Zed"}),
        ("x" * 2001, "problems.line_long", {"most": 2000}),
        ("score", "host.use_wake_word", {}),
    ],
)
def test_a_typed_line_that_goes_astray_is_answered(line, told, values):
    game = listen_up().play(line)
    assert (game.lines, game.prompt) == ([told], ("ready", "Ada"))
    assert game.told(told, **values)


def test_a_lost_device_stops_the_clock_until_it_is_back():
    game = draw_the_line(rules={"round-timer": "60"}).play("draw the line", 5)
    assert game.send(Trouble(Fault.MICROPHONE)).told("host.trouble_microphone")
    game.play(100).send(Trouble(Fault.MICROPHONE, over=True))
    assert game.play(5).state.word.left == 50


def test_a_pause_that_the_table_asked_for_outlasts_a_fault():
    game = listen_up().play("referee, pause").send(Trouble(Fault.SPEAKER), Trouble(Fault.SPEAKER, over=True))
    assert game.host.evening.pause


def test_cards_seen_lately_are_dealt_last():
    recent = ("anchor", "kite", "rocket")
    game = listen_up(seed=7, preferences=Preferences(recent=recent))
    assert tuple(card.answer for card in game.host.evening.activity.cards[-3:]) == recent
