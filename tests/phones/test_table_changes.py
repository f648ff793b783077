"""People join, leave, return and are renamed, with phones in their hands."""

import json
import random

import pytest

from tests.phones.hosted import cards, table
from tests.phones.party import Party
from tests.support.table import TWO_TEAMS
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Tick

FOUR = table("listen-up", "Ada", "Ben", "Cleo", "Dan")
FIVE = table("draw-the-line", teams={**TWO_TEAMS, "Red": ("Ada", "Ben", "Eve")})


def holder(party, phone):
    return party.view(phone).get("me", {}).get("name")


@pytest.mark.parametrize("begin", [FOUR, FIVE], ids=["listen-up", "draw-the-line"])
def test_a_newcomer_types_a_name_and_the_table_lets_them_in(begin):
    party = Party(begin).touch("New", "join", text=" Zoë ").touch("New", "say", text="yes")
    assert party.view("New")["joining"] == "Zoë" and "Zoë" not in party.host.evening.table.names
    party.press("Ben", "Yes")
    assert (holder(party, "New"), party.channel("Zoë")) == ("Zoë", Channel.PHONE)


@pytest.mark.parametrize("refuse", [lambda it: it.press("Ben", "No"), lambda it: it.send(Tick(60))])
def test_a_newcomer_who_is_not_let_in_is_told(refuse):
    party = refuse(Party(FOUR).touch("New", "join", text="Eve"))
    assert (party.view("New")["refused"], party.view("New")["joining"]) == ("Eve", None)


@pytest.mark.parametrize("name", ["referee", "x" * 41, "a\x07"])
def test_a_name_that_cannot_be_used_is_refused(name):
    party = Party(FOUR).touch("New", "join", text=name)
    assert party.view("New")["refused"] and party.said and not party.host.evening.question


def test_typing_a_players_name_asks_for_that_seat():
    party = Party(FOUR).touch("Ada", "look").touch("New", "join", text="ada")
    assert party.view("New")["asking"] == "Ada" and holder(party, "New") is None


def test_everyone_joins_from_their_phones_before_a_game():
    party = Party(lambda host: host.set_up("listen-up"), seated=())
    for name in ("Ada", "Ben", "Cleo"):
        party.touch(name, "join", text=name)
    party.play("that's everyone")
    assert [(holder(party, it), party.channel(it)) for it in party.scores] == [
        (it, Channel.PHONE) for it in ("Ada", "Ben", "Cleo")
    ]


def test_a_renamed_player_keeps_seat_and_drawing_also_through_undo():
    party = Party(FOUR).play("Ada: ready").touch("Ben", "draw", strokes=("1,1",))
    party.press("Ben", "Rename", "Ben", words="Benedict")
    assert (holder(party, "Ben"), party.view("Ben")["canvas"]["strokes"]) == ("Benedict", ["1,1"])
    party.press("Ben", "Undo the last change")
    assert (holder(party, "Ben"), party.view("Ben")["canvas"]["strokes"]) == ("Ben", ["1,1"])


def test_a_renamed_leader_is_not_told_to_join():
    party = Party(FOUR).touch("Ada", "look").play("Ben: referee, rename Ada to Adele")
    assert party.view("Ada")["card"]["face"] and "join" not in party.said


def test_one_who_has_left_sees_no_secret_and_has_the_seat_back_on_returning():
    def play(answer):
        party = Party(FIVE, cards=cards("draw-the-line", answer)).play("Ben: referee, remove Ada")
        assert holder(party, "Ada") is None and "controls" not in party.view("Ada")
        return party.touch("Ada", "look").touch("Cleo", "look").touch("Ada", "ask", text="my word")

    one, other = play("necktie"), play("giraffe")
    assert one.seen["Ada"] == other.seen["Ada"]
    assert holder(one.press("Ben", "Add a player", words="ada"), "Ada") == "Ada"


def test_the_drawing_of_one_who_has_left_stays_in_the_reveal():
    party = Party(FOUR).play("Ada: ready", "Ada: finished", "Ben: pass", "Cleo: pass", "Dan: pass")
    works = party.play("Ada: referee, remove Dan").view("table")["reveal"]["works"]
    assert [it["name"] for it in works] == ["Ben", "Cleo", "Dan"]


@pytest.mark.parametrize(("words", "points"), [("3", 3), ("-3", 0), ("three", 0), ("9" * 99, 0), ("٣", 0)])
def test_points_by_the_box(words, points):
    assert Party(FOUR).press("Ada", "Give points to", "Ben", words=words).scores["Ben"] == points


def test_the_timer_by_the_box():
    assert Party(FOUR).press("Ada", "Timer, in seconds", words="45").host.evening.table.house.timer == 45


@pytest.mark.parametrize("label", ["Start again", "Switch game", "Finish the game now"])
def test_one_tap_does_not_end_a_game(label):
    party = Party(FOUR).play("Ada: ready").press("Ben", label)
    assert party.state.phase == "describing" and "Yes" in party.controls("Ben")


@pytest.mark.parametrize("begin", [FOUR, FIVE], ids=["listen-up", "draw-the-line"])
def test_every_page_can_be_drawn_whoever_comes_and_goes(begin, scaled):
    for seed in range(scaled(10)):
        dice, party = random.Random(seed), Party(begin, cards=None)
        for _ in range(60):
            phones = [it for it in party.seen if it != "table" and holder(party, it)]
            if not phones:
                break
            phone, name = dice.choice(phones), dice.choice(("Ada", "Ben", "Fay", "Gus", "Hal"))
            groups = party.view(phone)["controls"]
            offered = [*groups.get("players", ()), *groups.get("main", ()), *groups.get("replies", ()) * 3]
            control, chance = dice.choice(offered), dice.random()
            if chance < 0.1:
                party.touch(name, "join", text=name)
            elif chance < 0.2:
                party.press(phone, "Undo the last change")
            elif chance < 0.5:
                action = dice.choice(("look", "tap", "ready", "ready", "answer"))
                party.touch(phone, action, cell=(dice.randrange(7), 0), text="gizmo")
            else:
                ways = control.get("several") or control.get("choices") or [("", control["means"])]
                means = "\n".join(it for _, it in dice.sample(ways, 2 if "several" in control else 1))
                party.touch(phone, "press", text=means, words=name if control.get("box") else "")
            held = [json.loads(it[-1]).get("me", {}).get("name") for it in party.seen.values()]
            assert len({*filter(None, held)}) == len([*filter(None, held)])
