import pytest

from tests.support.table import listen_up, set_up
from voicehost.core.equipment import Channel
from voicehost.core.preferences import Presets
from voicehost.core.table import Team

NAMES = ("Ada, Ben and Cleo", "that's everyone")


def test_a_game_is_set_up_by_voice_and_names_keep_their_sound():
    game = set_up().speak("listen up").speak("ada").speak("shiv on", ("she won", 1), ("no", 2))
    game.speak("spell it").speak("s i o b h a n").speak("my name is tom").speak("that's everyone")
    game.speak("she won").speak("whisper").speak("yes")
    assert "The leader gets a secret card" in game.said
    table = game.host.evening.table
    assert table.names == ["Ada", "Siobhan", "Tom"]
    assert table.player("Siobhan").sounds_like == ("shiv on", "she won")
    assert table.player("Siobhan").by_ear
    assert game.prompt == ("ready", "Ada")


def test_no_and_undo_go_back_a_question():
    game = set_up().play("draw the line", "referee, undo", "listen up", "Ada", "Bean", "no", "Ben")
    assert (game.host.evening.table.game, game.host.evening.table.names) == ("listen-up", ["Ada", "Ben"])


@pytest.mark.parametrize(("name", "told"), [("ada", "used twice"), ("x" * 41, "longer than 40")])
def test_a_name_that_cannot_be_used_is_asked_again(name, told):
    game = set_up().play("listen up", "Ada", name)
    assert told in game.said
    assert game.said.endswith("Player 2?")


def test_two_players_are_offered_the_host_as_leader():
    game = set_up(cards=None).play("listen up", "Ada, Ben", "that's all", "nobody")
    assert "Shall I lead" in game.said
    assert "I'll lead 5 cards" in game.play("yes").said


def test_or_they_find_a_third():
    game = set_up().play(
        "listen up", "Ada, Ben", "that's all", "nobody", "no", "Cleo", "done", "whisper", "no"
    )
    assert list(game.scores) == ["Ada", "Ben", "Cleo"]


def test_only_what_the_table_has_is_offered_and_what_was_typed_is_not_asked():
    game = set_up().play("listen up", *NAMES, "nobody")
    assert game.said.endswith("the earpiece, the screen, the booklet, whisper or our own cards?")
    assert "can't use phones" in game.play("phones").said
    game = set_up("listen-up", presets=Presets(Channel.SCREEN, {"timer": "off"})).play(*NAMES, "nobody", "no")
    assert (game.prompt, game.host.evening.table.house.timer) == (("ready", "Ada"), 0)


def test_the_last_table_is_remembered_with_each_players_ways():
    first = set_up().play("listen up", *NAMES, "Ben", "booklet", "no", "referee, faster for Ben")
    first.play("referee, shorter for Ben", "referee, be strict")
    game = set_up(preferences=first.host.evening.preferences).play("listen up", "yes")
    ben = game.host.evening.table.player("Ben")
    assert (ben.by_ear, ben.rate, ben.brief, ben.channel) == (True, 230, True, Channel.BOOKLET)
    assert (game.prompt, game.host.evening.table.house.strictness) == (("ready", "Ada"), "strict")


def test_draw_the_line_is_set_up_with_named_teams_a_dictated_grid_and_turns():
    game = set_up().play("draw the line", "Ada, Ben, Cleo, Dan, Eve", "that's everyone", "nobody")
    assert "Blue is Cleo, Dan and Eve." in game.said
    game.play("no", "Owls", "we are Foxes", "whisper", "no", "yes")
    assert "Row 1:" in game.said
    game.play("next", "next", "next", "next", "blue", "yes", "yes", "no")
    table = game.host.evening.table
    assert table.teams == (Team("Owls", ("Ada", "Ben")), Team("Foxes", ("Cleo", "Dan", "Eve")))
    assert (table.house.side, table.house.advanced, table.house.take_turns) == ("blue", True, True)
    assert game.play("draw the line", "foxes guess kite").scores == {"Owls": 0, "Foxes": 1}


def test_a_name_that_the_model_lacks_has_a_seat_number_and_can_be_learnt():
    game = listen_up("Ada", "Xochitl", "Cleo", lacks=["xochitl"])
    assert "xochitl is also player two" in game.public
    game.speak("referee learn the name of player two").speak("so cheat")
    assert game.play("ready").speak("which side").speak("so cheat").scores["Xochitl"] == -1


@pytest.mark.parametrize("name", ["Zoë", "李明", "Mary Ann", "R2-D2", "Al 🎨", "{wake}", "[[x]] <b>(a|b)"])
def test_any_name_plays(name):
    game = listen_up("Ada", name, "Cleo").play("ready", "finished", f"{name}: kite", "Cleo: pass")
    assert game.scores[name] == 1
    assert f"{name}, kite: right." in game.said


@pytest.mark.parametrize("words", ["nobody", "no more", "that is everyone", "three players", "yes"])
def test_a_reply_is_not_seated_as_a_player(words):
    assert set_up().play("listen up", "Ada, Ben, Cleo", words).host.evening.table.names == [
        "Ada",
        "Ben",
        "Cleo",
    ]
