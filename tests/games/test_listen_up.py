import pytest

from tests.support.table import CARDS, listen_up
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Reading, Tick
from voicehost.core.outputs import Replay
from voicehost.core.preferences import Preferences

FOUR = ("Ada", "Ben", "Cleo", "Dan")


def describing(*names, card=0, **details):
    return listen_up(*names, cards=CARDS[card:], **details).play("Ada: ready")


def answering(*names, **details):
    return describing(*names, **details).play("Ada: finished")


def scored(**details):
    return answering(**details).play("Ben: kite", "Cleo: diamond")


def pass_a_turn(game):
    leader, artists = game.state.leader, game.state.artists
    game.play(f"{leader}: ready", f"{leader}: finished", *(f"{artist}: pass" for artist in artists))


@pytest.mark.parametrize(("card", "leader", "artist"), [(0, 2, 1), (1, 4, 1), (2, 4, 2)])
def test_each_kind_of_card_scores_for_each_right_artist(card, leader, artist):
    answer = CARDS[card].answer
    game = answering(*FOUR, card=card).play(f"Ben: {answer}", "Cleo: a sock", f"Dan: it's a {answer}")
    assert game.scores == {"Ada": leader, "Ben": artist, "Cleo": 0, "Dan": artist}
    assert game.values("listen-up.got_it")["names"] == ("Ben", "Dan")


@pytest.mark.parametrize(("players", "turns"), [(3, 6), (5, 10), (6, 6), (12, 12)])
def test_each_leads_twice_or_at_a_big_table_once(players, turns):
    names = [f"Guest{chr(97 + seat)}" for seat in range(players)]
    game, leaders = listen_up(*names), []
    while not game.events("game_over"):
        leaders.append(game.state.leader)
        pass_a_turn(game)
    assert leaders == (names * 2)[:turns]
    assert game.events("game_over") == [{"winners": names}]
    assert ("host.reshuffled" in game.all_lines) == (turns > len(CARDS))


def test_no_verdict_comes_before_the_last_answer():
    right, wrong = answering().play("Ben: kite"), answering().play("Ben: sock")
    assert right.said.replace("kite", "sock") == wrong.said
    assert right.cues == wrong.cues


def test_the_roll_call_starts_at_the_leaders_left_and_named_answers_need_no_call():
    game = scored().play("ready", "finished")
    assert game.prompt == ("answer", "Cleo")
    game.play("Ada says fortress")
    assert game.prompt == ("answer", "Cleo")
    assert game.play("a tent").scores == {"Ada": 2, "Ben": 3, "Cleo": 0}


def test_an_answer_is_committed():
    game = answering().play("Ben: sock", "Ben: kite", "Ben: no, I said kite", "Cleo: pass")
    assert game.scores == {"Ada": 0, "Ben": 0, "Cleo": 0}


def test_a_misheard_answer_is_corrected_or_undone():
    game = answering(*FOUR).speak("cat").speak("no i said kite").speak("sock").speak("referee undo")
    assert game.prompt == ("answer", "Cleo")
    assert game.speak("kite").speak("pass").scores == {"Ada": 2, "Ben": 1, "Cleo": 1, "Dan": 0}


def test_two_doubtful_answers_bring_spelling():
    game = answering().speak("cat", ("hat", 0.5))
    assert game.lines == ["listen-up.again"] and game.told("listen-up.again", name="Ben")
    assert game.speak("cat", ("hat", 0.5)).told("host.check_hearing", name="Ben", said="cat")
    assert game.speak("no").told("listen-up.spell_or_table")
    assert game.speak("my cards").state.answers == ()
    assert game.speak("k i t e").speak("pass").scores["Ben"] == 1


def test_two_tries_that_are_each_doubtful_may_be_clear_together():
    game = answering().speak("knife", ("kite", 1.2), ("tights", 2))
    assert game.lines == ["listen-up.again"]
    game.speak("cat", ("kite", 1.2), ("coat", 2)).speak("pass")
    assert game.scores["Ben"] == 1


def test_a_second_try_that_is_another_word_stands_alone():
    game = answering().speak("knife", ("kite", 1.2)).speak("tractor").speak("pass")
    assert game.scores["Ben"] == 0


def test_an_answer_that_cannot_be_heard_is_left_to_the_table():
    game = answering().speak("[unk]").speak("[unk]").speak("let the table decide").speak("kite")
    assert game.prompt == ("who", None)
    assert game.speak("ben").scores == {"Ada": 2, "Ben": 1, "Cleo": 1}


def test_a_card_that_the_model_lacks_is_ruled_by_the_table():
    game = answering(lacks=["kite"]).speak("cat").speak("coat")
    assert game.told("host.reveal", answer="kite")
    assert game.speak("everyone").scores == {"Ada": 2, "Ben": 1, "Cleo": 1}


def test_quick_scoring():
    game = answering(*FOUR, rules={"scoring": "quick"})
    assert "kite" not in game.public
    game.play("pads up", "Ben and Dan got it")
    assert game.values("listen-up.got_it")["names"] == ("Ben", "Dan")
    assert game.scores == {"Ada": 2, "Ben": 1, "Cleo": 0, "Dan": 1}


@pytest.mark.parametrize(("rules", "leader"), [({}, 2), ({"count-leader": "on"}, 3)])
def test_naming_the_object_early_ends_the_turn(rules, leader):
    game = describing(*FOUR, rules=rules).play("Cleo: is it a kite?")
    assert game.scores == {"Ada": leader, "Ben": 1, "Cleo": -1, "Dan": 1}
    assert game.prompt == ("ready", "Ben")


def test_a_wrong_name_or_a_word_to_the_host_is_free():
    game = describing().play("Ben: it's a sock!", "Cleo: referee, how much time is left?", "Ben: ha ha")
    assert game.scores == {"Ada": 0, "Ben": 0, "Cleo": 0}


def test_a_question_stays_paid_when_the_turn_is_stopped():
    game = describing().play("Ben: how big?", "Cleo: referee, false information")
    assert game.scores == {"Ada": -2, "Ben": -1, "Cleo": 0}


@pytest.mark.parametrize(
    ("reply", "ben"), [("Ben", -1), ("player two", -1), ("nobody", 0), ("Ada", 0), (9, 0)]
)
def test_an_overheard_question_costs_only_when_someone_owns_it(reply, ben):
    game = describing().speak("how big should it be")
    assert game.prompt == ("who", None)
    assert game.play(reply).scores == {"Ada": 0, "Ben": ben, "Cleo": 0}
    assert game.prompt == ("description", "Ada")


def test_any_thing_gets_the_same_chime_and_an_unclaimed_answer_spoils_the_card():
    assert describing().speak("a sock").cues == ["thing"]
    game = describing().speak("a kite")
    assert game.cues == ["thing"]
    game.speak("nobody")
    assert (game.state.leader, game.state.card, game.scores["Ada"]) == ("Ada", 1, 0)


def test_a_leader_who_says_the_answer_gets_a_new_card():
    game = describing().play("Ada: draw a kite")
    assert (game.prompt, game.state.card, game.events("foul")) == (("ready", "Ada"), 1, [])


@pytest.mark.parametrize(("fouls", "events", "points"), [("warn", 1, 0), ("off", 0, 0), ("penalty", 1, -1)])
def test_concrete_words_follow_the_house_rule(fouls, events, points):
    game = describing(rules={"fouls": fouls}).play("Ada: draw an egg")
    assert (len(game.events("foul")), game.scores["Ada"]) == (events, points)


@pytest.mark.parametrize(("reply", "points"), [("yes", -1), ("no", 0), ("not okay", 0), ("don’t do it", 0)])
def test_an_overheard_foul_is_confirmed_before_it_costs(reply, points):
    game = describing(rules={"fouls": "penalty"}).speak("draw an egg")
    assert game.play(reply).scores["Ada"] == points


def test_only_the_leader_finishes_and_not_yet_takes_it_back():
    game = describing().play("Ben: finished", "Ada: when you have finished that, add a line")
    assert game.prompt == ("description", "Ada")
    assert game.play("Ada: a square, finished").prompt == ("answer", "Ben")
    assert game.play("Ada: not yet").prompt == ("description", "Ada")


def test_the_last_turn_is_amended_until_the_next_leader_is_ready():
    game = scored().play("Ada: referee, accept Cleo", "Ada: referee, reject Ben")
    assert game.scores == {"Ada": 1, "Ben": 0, "Cleo": 1}
    assert game.play("Ben: referee, false information").scores == {"Ada": -2, "Ben": 0, "Cleo": 0}
    game.play("referee, undo", "Ben: ready", "Ada: referee, accept Ben")
    assert game.scores == {"Ada": 1, "Ben": 0, "Cleo": 1}


def test_the_shared_microphone_needs_a_yes_to_change_a_score():
    game = scored().speak("referee reject ben")
    assert (game.prompt[0], game.scores["Ben"]) == ("yes-no", 1)
    assert game.play(30).scores["Ben"] == 1
    assert game.speak("referee reject ben").speak("yes").scores["Ben"] == 0


def test_the_table_reports_what_the_host_missed():
    game = describing().play("Ada: referee, Ben asked a question", "Ada: referee, Cleo said the answer")
    assert game.scores == {"Ada": 1, "Ben": 0, "Cleo": -1}


def test_the_result_can_be_amended_and_the_game_played_again():
    game = listen_up()
    for _ in range(6):
        pass_a_turn(game)
    assert game.play("Ada: referee, accept Ben").events("game_over")[-1] == {"winners": ["Ben", "Cleo"]}
    game.play("play again")
    assert (game.scores, game.prompt) == ({"Ada": 0, "Ben": 0, "Cleo": 0}, ("ready", "Ada"))
    assert game.host.evening.activity.card.answer == "candle"


def test_undoing_a_turn_has_it_led_again_on_a_card_that_nobody_saw():
    game = scored().play("Ben: my card", "referee, undo")
    assert game.scores == {"Ada": 0, "Ben": 0, "Cleo": 0}
    assert (game.state.leader, game.host.evening.activity.card.answer) == ("Ada", "rocket")


def test_an_undone_turn_can_be_scored_by_hand_instead():
    game = scored().play("referee, undo", "Ada: referee, accept Cleo")
    assert (game.scores, game.state.leader) == ({"Ada": 1, "Ben": 0, "Cleo": 1}, "Ben")


def test_a_lookalike_counts_only_if_accepted_and_can_be_kept():
    game = answering(card=2).play("Ben: missile", "Cleo: pass")
    assert game.scores["Ben"] == 0
    game.play("Ada: referee, accept Ben", "referee, keep that")
    later = answering(card=2, preferences=Preferences(synonyms=game.host.evening.preferences.synonyms))
    assert later.play("Ben: missile", "Cleo: pass").scores["Ben"] == 2


def test_the_timer_marks_quickens_and_ends_the_description():
    game = describing(card=2)
    ticks = [game.play(seconds).cues.count("tick") for seconds in (8, 84, 8, 11, 8)]
    assert (ticks[0], ticks[2], ticks[4]) == (4, 8, 16)
    assert "bell" in game.play(1).cues
    assert [event["left"] for event in game.events("timer")] == [120, 60, 30, 10, 0]
    assert game.prompt == ("answer", "Ben")


def test_the_timer_stands_while_paused_or_asking_and_can_be_extended():
    game = describing(card=2).play(10, "referee, pause", 500, "Ben: what's for dinner?", "referee, resume")
    game.play("which side", 5, "nobody", "referee, more time")
    assert (game.state.left, game.scores["Ben"]) == (170, 0)
    assert game.play("referee, timer off", 400).prompt == ("description", "Ada")


def test_words_begun_before_the_bell_still_count():
    game = describing(card=2).play(119)
    game.send(Tick(120.5, speech_since=119.5), Tick(121, speech_since=119.5))
    assert game.prompt == ("description", "Ada")
    game.send(game.spoken("a rocket", start=119.5), Tick(121.5))
    assert game.prompt == ("who", None)


def test_silence_brings_one_more_prompt_and_no_answer():
    game = answering().play(300)
    assert (game.lines, game.prompt, game.state.answers) == (["listen-up.call"], ("answer", "Ben"), ())


def test_the_leaders_last_words_are_replayed_and_it_is_no_question():
    game = describing().speak("a big circle").play(5).speak("then a line").speak("on top")
    game.play("Ben: referee, say that again")
    assert [it.text for it in game.latest if isinstance(it, Replay)] == ["then a line", "on top"]
    assert game.scores["Ben"] == 0


def test_a_whole_game_from_the_tables_own_box():
    game = listen_up(channel=Channel.OWN, cards=None)
    for turn in range(6):
        leader, first, second = (game.state.leader, *game.state.artists)
        assert game.play("ready").told("listen-up.kind_first")
        game.play("a word card", "ready", "finished", f"{first}: sofa", f"{second}: bed")
        assert game.prompt == ("answer", leader)
        game.play("it was a couch" if turn else "a bed")
    assert game.events("game_over") == [{"winners": ["Cleo"]}]
    assert game.scores == {"Ada": 6, "Ben": 5, "Cleo": 7}


@pytest.mark.parametrize("words", ["hang on", "what?", "help", "can you repeat that?", "hmm, let me think"])
def test_stalling_is_no_answer(words):
    assert answering().play(f"Ben: {words}", words).state.answers == ()


@pytest.mark.parametrize("name", ["ben", "ada"])
def test_a_name_that_is_called_out_alone_is_no_answer(name):
    game = answering().speak(name, ("pen", 3))
    assert (game.state.answers, game.lines) == ((), [])


@pytest.mark.parametrize("readings", [("add",), ("ten", ("pen", 1)), ("ben", ("pen", 1))])
def test_a_lone_word_that_names_no_thing_uses_up_no_answer(readings):
    game = answering().speak(*readings)
    assert (game.state.answers, game.lines) == ((), ["listen-up.again"])


@pytest.mark.parametrize(("rival", "answers"), [("kite", [True]), ("cat", [])])
def test_a_word_of_talk_counts_only_if_it_sounded_like_the_card(rival, answers):
    game = answering().speak("what", (rival, 2), transcripts=(Reading("what"),))
    assert [it.right for it in game.state.answers] == answers


@pytest.mark.parametrize("words", ["Cleo, kite", "Cleo kite", "Cleo says: kite", "player three: kite"])
def test_a_name_before_an_answer_says_whose_it_is(words):
    assert answering().play(words, "pass").scores == {"Ada": 1, "Ben": 0, "Cleo": 1}


@pytest.mark.parametrize("words", ["accept Cleo's answer", "accept that", "Cleo was right"])
def test_amendments_may_echo_the_hosts_words(words):
    assert scored().play(f"Ada: referee, {words}").scores["Cleo"] == 1


@pytest.mark.parametrize("words", ["everyone but Cleo", "Ben and Dan were right", "Ben, Dan"])
def test_quick_scoring_takes_the_names_however_they_come(words):
    game = answering(*FOUR, rules={"scoring": "quick"}).play("pads up", words)
    assert game.scores == {"Ada": 2, "Ben": 1, "Cleo": 0, "Dan": 1}


def test_a_leader_who_takes_back_finished_is_not_at_once_asked_if_that_is_everything():
    game = describing().play("Ada: a circle", "Ada: finished", 40)
    assert game.play("Ada: not yet", 5).lines == ["listen-up.carry_on"]
