"""The smart speaker's day, typed into the real command."""

import json
import random
from itertools import chain

import pytest

from tests.support.command import DRAW_THE_LINE, LISTEN_UP, ROUNDS, TURNS, typed
from tests.support.table import Sitting
from voicehost.conversation.flows import nothing
from voicehost.conversation.host import Host
from voicehost.conversation.standby import Standby
from voicehost.core.inputs import Fault, Trouble
from voicehost.games.catalogue import GAMES
from voicehost.storage.journal import Journal

WAKE = "referee, let's play"
AFTER_ONE = {"Ada": 2, "Ben": 1, "Cleo": 1}
CHATTER = ["let's play", "is the referee here to play", "Ada: ready", "yes", "referee", "wait 600"]


@pytest.fixture
def serve(deck):
    return lambda *lines, options=(): typed("serve", *deck, *options, lines=lines)


@pytest.fixture
def unfinished(deck):
    typed("play", *LISTEN_UP, *deck, lines=TURNS[0])


@pytest.fixture
def finished(deck):
    typed("play", *DRAW_THE_LINE, *deck, lines=chain(*ROUNDS))


def test_talk_in_the_room_leaves_no_trace(serve):
    assert serve(*CHATTER).events == serve().events
    assert serve().states == ["waiting"]


def test_from_the_first_set_up_to_the_end_of_a_game_and_on_to_the_next(serve):
    set_up = ["listen up", "Ada, Ben and Cleo", "that's everyone", "nobody", "screen", "no"]
    evening = serve(WAKE, *set_up, *chain(*TURNS), "we're done", "Ada: ready", WAKE, "listen up", "yes")
    assert evening.states == ["waiting", "awake", "waiting", "awake"]
    assert len(evening.of("game_over")) == 1
    assert evening.times("setup.same_players", names="Ada, Ben and Cleo")
    assert evening.scores == {"Ada": 0, "Ben": 0, "Cleo": 0}


@pytest.mark.parametrize(
    "phrase",
    [
        ["referee, let's play Draw the Line"],
        ["Referee, play draw the line!"],
        ["referee", "let's play draw the line"],
    ],
)
def test_the_phrase_may_name_the_game(phrase, finished, serve):
    evening = serve(*phrase, "yes")
    assert not evening.times("setup.which_game")
    assert evening.scores == {"Red": 0, "Blue": 0}


@pytest.mark.parametrize("phrase", [WAKE, f"{WAKE} Listen Up", "referee, resume"])
def test_an_unfinished_game_is_offered(phrase, unfinished, serve):
    evening = serve(phrase, "yes", *TURNS[1])
    assert evening.times("serve.offer", game="Listen Up", names="Ada, Ben and Cleo")
    assert not evening.times("host.paused")
    assert evening.of("scores")[0]["scores"] == AFTER_ONE != evening.scores
    assert typed("resume").scores == evening.scores


def test_a_running_timer_comes_back_paused(unfinished, serve):
    before = [WAKE, "yes", *TURNS[1], "Cleo: ready", "wait 20", "referee, stop listening", "wait 500"]
    assert serve(*before, WAKE, "yes", "wait 30", "referee, time left").times(
        "host.time_left", time="1 minute 40 seconds"
    )


def test_a_game_that_was_passed_over_is_offered_only_on_request(unfinished, serve):
    assert not serve(f"{WAKE} Draw the Line").times("serve.offer")
    assert serve(WAKE, "no", "listen up", "yes", *chain(*TURNS)).of("game_over")
    assert not serve(WAKE).times("serve.offer")
    assert serve("referee, resume", "yes").scores == AFTER_ONE


def test_a_long_silence_is_warned_of_and_the_game_is_kept(unfinished, serve):
    assert not serve(WAKE, "yes", "wait 890").times("serve.still_there")
    answered = serve(WAKE, "yes", "wait 930", "referee, carry on", "wait 800")
    assert (answered.times("serve.still_there"), answered.states[-1]) == (1, "awake")
    left = serve(WAKE, "yes", "wait 970", *TURNS[1], WAKE, "yes")
    assert left.states == ["waiting", "awake", "waiting", "awake"]
    assert left.scores == AFTER_ONE


def test_a_long_timer_is_no_silence(deck, serve):
    typed("play", *LISTEN_UP, *deck, "--rule", "timer=1800", lines=chain(*TURNS[:2]))
    assert not serve(WAKE, "yes", "Cleo: ready", "wait 1700").times("serve.still_there")


@pytest.mark.parametrize(
    "lines",
    [
        [WAKE, "wait 130"],
        [WAKE, "no", "wait 310"],
        [WAKE, "yes", "referee, quit", "yes"],
        [WAKE, "yes", *chain(*TURNS[1:]), "wait 130"],
        [WAKE, "yes", "referee, teach us", "wait 1000"],
    ],
    ids=["offer", "set-up", "quit", "game over", "practice"],
)
def test_every_way_out_leads_back_to_waiting(lines, unfinished, serve):
    evening = serve(*lines, f"{WAKE} Draw the Line", "referee, quit", "yes")
    assert evening.states == ["waiting", "awake", "waiting", "awake", "waiting"]


@pytest.mark.parametrize("before", [[], [WAKE], [WAKE, "yes"], [WAKE, "yes", "Ben: ready"]])
def test_after_stop_listening_only_the_phrase_is_live(before, unfinished, serve):
    asleep = [*before, "referee, stop listening"]
    commands = [f"referee, {it}" for it in ("louder", "score", "help", "resume", "repeat", "what?")]
    assert serve(*asleep, *commands, *CHATTER, "Ben: finished").events[-1].get("state") == "asleep"
    woken = serve(*asleep, WAKE, "yes")
    assert (woken.states[-2:], woken.scores) == (["asleep", "awake"], AFTER_ONE)


def test_the_phrase_in_mid_game_loses_nothing(unfinished, serve):
    evening = serve(WAKE, "yes", "referee, pause", WAKE, f"{WAKE} Draw the Line", *TURNS[1])
    assert evening.times("serve.other_game_on", game="Listen Up")
    assert evening.scores == {"Ada": 1, "Ben": 3, "Cleo": 2}


def test_settings_are_made_while_waiting_and_kept(unfinished, serve, home):
    evening = serve("referee, quieter", "referee, faster", "referee, quick scoring")
    assert evening.states == ["waiting"]
    kept = json.loads((home / "settings.json").read_text())
    assert (kept["volume"], kept["rate"], kept["house"]) == (0.571, 195, {"scoring": "quick"})
    assert serve(WAKE, "no", "listen up", "yes", "ready", "finished").times("listen-up.pads_up")


def test_another_wake_word(serve):
    evening = serve(WAKE, "umpire, let's play", options=["--wake-word", "umpire"])
    assert evening.states == ["waiting", "awake"]
    assert "referee" not in evening.printed


def smart_speaker(home):
    sitting, journal = Sitting(), Journal(home, GAMES)
    evening = sitting.host.evening
    sitting.host = Host(evening, [Standby(evening, lambda it: journal.reopen(latest=it))])
    return sitting.take(sitting.host.begin(nothing()))


def test_a_radio_does_not_keep_a_description_going(unfinished, home):
    speaker = smart_speaker(home).play(WAKE, "yes", "Ben: ready")
    for _ in range(17):
        speaker.speak("and now the weather").play(59)
    assert speaker.events("state")[-1] == {"state": "waiting"}


def test_a_loose_cable_is_mentioned_once_while_waiting_and_other_faults_not_at_all(home):
    speaker = smart_speaker(home)
    loose = [Trouble(Fault.MICROPHONE), Trouble(Fault.MICROPHONE, over=True)]
    assert (
        speaker.send(*loose * 3).said
        == "I have lost the microphone. Plug it back in. The microphone is back."
    )
    assert not speaker.send(*map(Trouble, (Fault.EARPIECE, Fault.ECHO, Fault.SAVING))).said


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.sampled
def test_whatever_happens_the_phrase_wakes_it_the_next_day(seed, unfinished, home):
    dice, speaker = random.Random(seed), smart_speaker(home)
    games = [WAKE, f"{WAKE} Listen Up", f"{WAKE} Draw the Line", "listen up", "play again", "we're done"]
    commands = [f"referee, {it}" for it in ("teach us", "pause", "resume", "undo", "quit", "stop listening")]
    replies = ["yes", "yes", "no", "Eve", "that's everyone", "nobody", "whisper"]
    for _ in range(100):
        speaker.play(dice.choice(dice.choice([games, commands, replies, *TURNS[1:3]])))
        if dice.random() < 0.1:
            speaker.send(Trouble(dice.choice(list(Fault)), over=dice.random() < 0.6))
    for _ in range(6):
        speaker.now += 1000
        speaker.play(1)
    assert speaker.events("state")[-1]["state"] in ("waiting", "asleep")
    assert "wake" in speaker.play(WAKE).cues
