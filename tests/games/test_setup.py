from dataclasses import replace
from statistics import median

import pytest

from benchmarks import evening
from tests.support.table import ROOM, listen_up, set_up
from voicehost.conversation.flows import say
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.inputs import Reading
from voicehost.core.outputs import Say
from voicehost.core.preferences import Preferences, Presets
from voicehost.core.table import Player, Team
from voicehost.language.understanding.head_starts import head_start

NAMES = ("Ada, Ben and Cleo", "that's everyone")


def table(game):
    return game.host.evening.table


@pytest.mark.parametrize("chosen", ["listen up", "draw the line"])
def test_three_exchanges_and_under_seventy_words_lead_to_the_first_card(chosen):
    game = set_up().play(chosen, "Ada, Ben, Cleo, Dan and Eve", "yes")
    assert game.prompt[0] == "ready"
    assert sum(len(it.text.split()) for it in game.outputs if isinstance(it, Say)) < 70


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("er we've got priya and tom and um ellie", "Priya, Tom, Ellie"),
        ("I'm Joan, that's my grandson Max, and then there's Will.", "Joan, Max, Will"),
        ("Mum, Dad, Auntie Sue and Mary Jane", "Mum, Dad, Auntie Sue, Mary Jane"),
        ("granny tom and auntie sue", "Granny, Tom, Auntie Sue"),
        ("Mum Dad and Ellie", "Mum, Dad, Ellie"),
        ("okay so we have Rosa Ivan and Omar", "Rosa, Ivan, Omar"),
        ("Just Rosa, Big Ivan and Omar", "Rosa, Big Ivan, Omar"),
        ("grandma jean", "Grandma Jean"),
        ("Tom, Leo and Kim. Sorry, not Leo, Theo.", "Tom, Theo, Kim"),
        ("Tom, Kim and Leo, I mean Theo", "Tom, Kim, Theo"),
        ("Xochitl, Tiger & प्रिया", "Xochitl, Tiger, प्रिया"),
        ("Howdy! First Rosa, next Ivan, and lastly Omar.", "Rosa, Ivan, Omar"),
        ("rosa ivan omar, and that's everyone", "Rosa, Ivan, Omar"),
    ],
)
def test_names_come_in_one_breath(said, names):
    assert ", ".join(table(set_up("listen-up").play(said)).names) == names


@pytest.mark.parametrize(
    "words",
    [
        "help",
        "um",
        "start over",
        "three players",
        "hang on",
        "who's got the pencils",
        "Kim, sit down please",
        "score",
    ],
)
def test_commands_fillers_and_chatter_are_no_names(words):
    assert table(set_up("listen-up").play(words)).names == []


@pytest.mark.parametrize("said", ["Kim, Tom and Leo, and Kim plays by ear", "Kim, who is blind, Tom and Leo"])
def test_playing_by_ear_is_taken_with_the_names(said):
    game = set_up("listen-up").play(said)
    assert {it.name: it.by_ear for it in table(game).players} == {"Kim": True, "Tom": False, "Leo": False}
    assert game.lines[-1] == "setup.read_back"


@pytest.mark.parametrize(
    "said", ["Draw the Line, no, hold on, make it Listen Up", "Nothing energetic for me. Listen Up, please."]
)
def test_the_last_choice_of_game_stands(said):
    assert table(set_up().play(said)).game == "listen-up"


def test_a_name_that_is_taken_gives_way_to_the_next_best_by_sound():
    game = set_up("listen-up").play("Dan").speak("dan", transcripts=(Reading("dan"), Reading("ben", 1)))
    assert table(game).names == ["Dan", "Ben"]


def test_a_name_that_is_spelt_for_the_table_to_decide_seats_nobody():
    game = set_up("listen-up").play("spell it", "table")
    assert (table(game).names, game.lines[-1]) == ([], "setup.who_plays_listen-up")


def test_spoken_names_keep_their_sound():
    game = set_up().speak("listen up").speak("ada").speak("shiv on", ("she won", 1), ("no", 2))
    game.speak("spell it").speak("s i o b h a n").speak("my name is tom").speak("that's everyone")
    assert table(game).names == ["Ada", "Siobhan", "Tom"]
    assert table(game).player("Siobhan").sounds_like == ("shiv on", "she won")
    assert game.prompt == ("ready", "Ada")


def test_a_known_name_in_the_transcript_beats_the_words_that_it_sounded_like():
    game = set_up("listen-up").speak("i'm grinding", transcripts=(Reading("i'm granny"),))
    assert game.told("setup.who_else", names=["Granny"])


@pytest.mark.parametrize(
    ("heard", "transcript"),
    [("oh dear", "oh dear"), ("i'm hungry", "i'm hungry"), ("on", "um"), ("this", "s")],
)
def test_a_brief_remark_is_no_name_by_sound(heard, transcript):
    assert table(set_up("listen-up").speak(heard, transcripts=(Reading(transcript),))).names == []


def test_a_strange_word_by_sound_is_the_known_name_that_it_is_near():
    game = set_up("listen-up").speak("cape", transcripts=(Reading("cape"), Reading("kate", 1.5)))
    assert [(it.name, it.sounds_like) for it in table(game).players] == [("Kate", ())]


def test_names_given_singly_seat_the_same_players_as_a_list():
    singly = set_up("listen-up").speak("ada").speak("then", ("in", 1), transcripts=(Reading("ben"),))
    assert table(singly.speak("cleo")).players == table(set_up("listen-up").speak("ada ben and cleo")).players


def test_a_known_name_that_the_model_lacks_keeps_its_sound():
    game = set_up("listen-up", lacks=["kate"]).speak("cape", transcripts=(Reading("kate"),))
    assert table(game).player("Kate").sounds_like == ("cape",)


def test_a_name_that_was_taken_for_another_and_then_spelt_is_known_by_that_sound():
    game = set_up("listen-up").speak("sean").speak("spell it").speak("s i a n")
    assert [(it.name, it.sounds_like) for it in table(game).players] == [("Sian", ("sean",))]
    game.play("Ada and Ben", "referee, just start")
    later = set_up("listen-up", preferences=game.host.evening.preferences).play("no")
    assert table(later.speak("shorn", transcripts=(Reading("sean"),))).names == ["Sian"]


@pytest.mark.parametrize(
    ("said", "given"),
    [
        ("give Cleo and Ada a point", {"Cleo", "Ada"}),
        ("okay then give Cleo a point", {"Cleo"}),
        ("give Cleo a point for when she was right", {"Cleo"}),
        ("give when a point", {"Wyn"}),
        ("I think that whim should have a point", {"Wyn"}),
    ],
)
def test_an_everyday_word_that_sounds_like_a_name_takes_no_point(said, given):
    wyn = Player("Wyn", sounds_like=("when", "and", "then", "whim"))
    game = set_up("listen-up", preferences=Preferences(players=(wyn,))).play("Ada, Wyn and Cleo", "yes")
    game.play(f"referee, {said}", "yes")
    assert {name for name, points in game.scores.items() if points} == given


def test_a_name_has_a_head_start_beside_another_and_only_while_names_are_due():
    naming, playing = set_up("listen-up").host.expect, listen_up().host.expect
    assert head_start("sam alice and sophie", naming) > head_start("same alice and sophie", naming)
    assert head_start("sarah", naming) > head_start("sara", naming) == head_start("sorry", naming)
    assert head_start("then", naming) < head_start("done", naming)
    assert head_start("sam alice and sophie", playing) == head_start("same alice and sophie", playing)


def test_no_and_undo_go_back_and_a_name_can_be_mended():
    game = set_up().play(
        "draw the line", "referee, undo", "listen up", "Ada", "Bean", "no", "Ben, Leo", "Cleo, not Leo"
    )
    assert (table(game).game, table(game).names) == ("listen-up", ["Ada", "Ben", "Cleo"])


@pytest.mark.parametrize(
    ("name", "told", "values"),
    [("ada", "problems.name_twice", {}), ("x" * 41, "problems.name_long", {"most": 40})],
)
def test_a_name_that_cannot_be_used_is_asked_again(name, told, values):
    game = set_up().play("listen up", "Ada", name)
    assert game.lines[-2:] == [told, "setup.who_else"] and game.told(told, **values)


def test_just_start_works_at_every_question():
    game = set_up().play("referee, just start")
    assert game.prompt == ("name", None) and game.told("setup.who_or_how_many")
    assert game.play("Ada, Ben, Cleo", "referee, just start").prompt == ("ready", "Ada")
    again = set_up(preferences=game.host.evening.preferences).play("just start")
    assert list(again.scores) == ["Ada", "Ben", "Cleo"]
    assert table(set_up(cards=None).play("you pick", "Ada", "just start")).house.host_leads


@pytest.mark.parametrize("count", ["4", "four of us", "there's four of us", "we're four players"])
def test_a_table_in_a_hurry_need_only_say_how_many_it_is(count):
    game = set_up().play("just start", count)
    assert game.prompt == ("ready", "Player One") and game.told("setup.numbered", count=4)
    game.play("referee, call player two Ben", "yes")
    assert table(game).names == ["Player One", "Ben", "Player Three", "Player Four"]


@pytest.mark.parametrize("lines", [("just start", "99"), ("just start", "0"), ("listen up", "four of us")])
def test_a_head_count_that_is_unasked_or_impossible_seats_nobody(lines):
    game = set_up().play(*lines)
    assert (table(game).names, game.prompt) == ([], ("name", None))


@pytest.mark.parametrize("said", ["we dont need names", "cant we just", "whats that", "im ready"])
def test_a_word_typed_without_its_apostrophe_is_no_name(said):
    assert table(set_up().play("listen up", said)).names == []


def test_a_question_is_explained_and_asked_again():
    assert set_up().play("what's the difference?").lines == ["rules.both", "setup.which_game"]


@pytest.mark.parametrize(
    ("equipment", "channel"),
    [
        (replace(ROOM, phones=True), Channel.PHONE),
        (ROOM, Channel.SCREEN),
        (replace(ROOM, screen=False), Channel.WHISPER),
        (Equipment(), Channel.BOOKLET),
    ],
)
def test_the_host_chooses_how_cards_travel(equipment, channel):
    game = set_up("listen-up", equipment=equipment).play(*NAMES)
    assert table(game).player("Ada").channel is channel and f"setup.chose_{channel}" in game.lines


def test_a_player_by_ear_is_not_left_with_the_screen():
    game = set_up("listen-up").play("Ada, Ben, Cleo", "referee, Ben is blind", "yes")
    assert [(it.by_ear, it.channel) for it in table(game).players[:2]] == [
        (False, "screen"),
        (True, "whisper"),
    ]


def test_two_players_are_offered_the_host_as_leader_or_find_a_third():
    asked = ("listen up", "Ada, Ben", "that's all", "nobody")
    assert table(set_up(cards=None).play(*asked, "yes")).house.host_leads
    assert list(set_up().play(*asked, "no", "Cleo", "done").scores) == ["Ada", "Ben", "Cleo"]


def test_the_last_table_is_offered_with_each_players_ways_and_may_be_changed():
    first = set_up().play("listen up", "Ada, Ben, Cleo, Tom", "yes", "referee, Ben plays by ear")
    first.play("referee, use the booklet", "referee, faster for Ben", "referee, be strict")
    game = set_up(preferences=first.host.evening.preferences).play("listen up", "yes, but without Tom")
    ben = table(game).player("Ben")
    assert (ben.by_ear, ben.rate, ben.channel) == (True, 230, Channel.BOOKLET)
    assert (list(game.scores), table(game).house.strictness) == (["Ada", "Ben", "Cleo"], "strict")


def test_a_script_for_the_first_releases_questions_sets_up_the_same_listen_up():
    game = set_up().play("listen up", "Ada", "Ben", "Cleo", "that's everyone", "Ben", "booklet", "yes")
    assert [(it.by_ear, it.channel) for it in table(game).players[:2]] == [
        (False, "booklet"),
        (True, "booklet"),
    ]
    assert (game.lines[-1], game.prompt) == ("rules.listen-up", ("ready", "Ada"))
    game = set_up("listen-up", presets=Presets(Channel.SCREEN, {"timer": "off"})).play(*NAMES, "nobody", "no")
    assert (game.play("ready").prompt, table(game).house.timer) == (("description", "Ada"), 0)


def test_a_script_for_the_first_releases_questions_sets_up_the_same_draw_the_line():
    game = set_up().play("draw the line", "Ada, Ben, Cleo, Dan, Eve", "that's everyone", "nobody")
    game.play("no", "Owls", "we are Foxes", "whisper", "no", "yes")
    assert "draw-the-line.dictate_row" in game.lines
    game.play("next", "next", "next", "next", "blue", "yes", "yes", "no")
    house = table(game).house
    assert table(game).teams == (Team("Owls", ("Ada", "Ben")), Team("Foxes", ("Cleo", "Dan", "Eve")))
    assert (house.side, house.advanced, house.take_turns) == ("blue", True, True)
    assert game.play("draw the line", "foxes guess kite").scores == {"Owls": 0, "Foxes": 1}


def test_those_replies_are_not_waited_for():
    game = set_up("listen-up").play(*NAMES, "my card", "Ben")
    assert not table(game).player("Ben").by_ear


def test_a_name_that_the_model_lacks_has_a_seat_number_and_can_be_learnt():
    game = listen_up("Ada", "Xochitl", "Cleo", lacks=["xochitl"])
    assert game.told("host.unhearable", name="Xochitl", seat=say("common.seat", number="two"))
    game.speak("referee learn the name of player two").speak("so cheat")
    assert game.play("ready").speak("which side").speak("so cheat").scores["Xochitl"] == -1


@pytest.mark.parametrize("name", ["Zoë", "李明", "Mary Ann", "R2-D2", "Al 🎨", "{wake}", "[[x]] <b>(a|b)"])
def test_any_name_plays(name):
    game = listen_up("Ada", name, "Cleo").play("ready", "finished", f"{name}: kite", "Cleo: pass")
    assert game.scores[name] == 1
    assert game.told("listen-up.echo", name=name, said="kite")


def test_an_ordinary_turn_of_five_takes_the_host_35_words():
    assert median(count for seed in (1, 2, 3, 4) for count in evening.turns(seed)) <= 35


@pytest.mark.parametrize(
    "lines",
    [
        ("draw the line", "Ada, Ben, Cleo and Dan", "yes"),
        ("draw the line", "Ada", "Ben", "Cleo", "Dan", "that's everyone"),
        ("listen up", "Ada, Ben, Cleo and Dan", "yes", "Ada: referee, switch game"),
    ],
)
def test_teams_are_told_once_however_they_came_about(lines):
    assert set_up().play(*lines).public.count("red: ada and ben. blue: cleo and dan.") == 1


def test_of_two_games_that_are_named_the_wanted_one_is_chosen():
    assert table(set_up().play("Listen Up was last week, let's do Draw the Line")).game == "draw-the-line"


@pytest.mark.parametrize(
    ("game", "asking", "begun"),
    [("listen-up", "my card", "description"), ("draw-the-line", "my word", "race")],
)
def test_a_late_just_start_waits_until_the_card_has_been_given(game, asking, begun):
    table = set_up(game).play("Ada, Ben, Cleo and Dan", "yes", "referee, just start")
    assert table.prompt[0] == "ready"
    assert table.play(asking, 20, "referee, just start").prompt[0] == begun
