"""What controls and touches do."""

import random

import pytest

from tests.phones.hosted import cards, table
from tests.phones.party import Party
from tests.support.table import TWO_TEAMS
from voicehost.core.equipment import Channel
from voicehost.core.grammar import ENGLISH, LANGUAGE
from voicehost.core.grammar import toml as toml
from voicehost.core.kept import MOST_INK

THREE = table("listen-up", "Ada", "Ben", "Cleo")
TEAMS = table("draw-the-line", teams=TWO_TEAMS)
LOST = {f"host.{it}{again}" for it in ("not_understood", "nearest", "only_games") for again in ("", "_again")}
INTENTS = [
    (context, intent)
    for file in sorted(LANGUAGE.glob("*/hear/*.toml"))
    for context, manners in toml(f"hear/{file.stem}").items()
    for manner in ("bare", "addressed")
    for intent in manners.get(manner, ())
]


def meanings(control):
    ways = control.get("choices") or control.get("several")
    return [means for _, means in ways] if ways else [control["means"]]


def test_every_sentence_has_a_control():
    given = ENGLISH.sections("controls")
    assert [(context, intent) for context, intent in INTENTS if intent not in given.get(context, {})] == []


def test_a_button_reaches_its_player_whatever_the_name():
    party = Party(table("listen-up", "🙂a", "next", "a&b=c")).press("next", "Give a point to", "a&b=c")
    assert party.press("next", "Take a point from", "🙂a").scores == {"🙂a": -1, "next": 0, "a&b=c": 1}


@pytest.mark.parametrize(
    "begin",
    [
        table("listen-up", "Ada", "Ben", "Cleo", by_ear=("Ben",)),
        table("draw-the-line", teams={**TWO_TEAMS, "Odd": ("Eve", "Fay", "Gus")}, by_ear=("Ada", "Dan")),
        table("listen-up", "Ada", "Ben", host_leads="on"),
        table("draw-the-line", "Ada", host_leads="on"),
    ],
    ids=["listen-up", "draw-the-line", "led-listen-up", "led-draw-the-line"],
)
@pytest.mark.sampled
def test_whatever_is_offered_is_understood_and_no_touch_breaks_the_game(begin):
    dice, party = random.Random(2), Party(begin, cards=None)
    touches = ("look", "tap", "tap", "new-line", "rub-out", "ready-path", "clear", "draw", "answer", "ready")
    for _ in range(250):
        phone = dice.choice(begin.names)
        groups = party.view(phone).get("controls")
        if party.host.done or not groups:
            break
        if dice.random() < 0.4:
            cell, number = (dice.randrange(7), dice.randrange(7)), dice.choice((0, 0, 2, 101, 9999))
            party.touch(phone, dice.choice(touches), cell=cell, number=number, text="tent", strokes=("1,1",))
            continue
        group = dice.choice([*groups, *{"main", "replies"} & set(groups)])
        sentence = dice.choice(meanings(dice.choice(groups[group])))
        if not any(leaving in sentence for leaving in ("quit", "done", "other-game", "remove-player")):
            party.touch(phone, "press", text=sentence)
            assert LOST.isdisjoint(party.lines), sentence
    assert len(party.seen["table"]) > 200


def test_a_second_press_of_ready_is_not_read_out_as_a_description():
    party = Party(THREE).touch("Ada", "look")
    ready = party.controls("Ada")["Ready"]["means"]
    assert party.press("Ada", "Ready").touch("Ada", "press", text=ready).said == ""
    assert party.touch("Ada", "say", text="a tall triangle").values("listen-up.relay") == {
        "name": "Ada",
        "words": "a tall triangle",
    }


def test_an_answer_that_arrives_after_not_yet_is_not_named_early():
    party = Party(THREE).play("Ada: ready", "Ada: finished").press("Ada", "I’m not finished")
    assert party.touch("Ben", "answer", text="kite").said == ""


@pytest.mark.parametrize("text", ["referee quit", "not yet", "Cleo says tent", "Cleo: tent"])
def test_an_answer_is_only_an_answer(text):
    party = Party(THREE).play("Ada: ready", "Ada: finished").touch("Ben", "answer", text=text)
    assert [answer.player for answer in party.state.answers] == ["Ben"]


@pytest.mark.parametrize(
    ("action", "text"), [("answer", "?!"), ("answer", "um"), ("answer", "a " * 13), ("say", "a" * 2001)]
)
def test_words_that_cannot_be_used_are_refused_in_private(action, text):
    party = Party(THREE).play("Ada: ready", "Ada: finished").touch("Ben", action, text=text)
    assert (party.said, party.state.answers) == ("", ())
    assert party.view("Ben")["notice"]


def test_a_drawing_is_bounded_and_stops_when_the_answer_is_sealed():
    party = Party(THREE).play("Ada: ready").touch("Ben", "draw", strokes=("1,1", "2,2"))
    party.touch("Ben", "rub-out").touch("Ben", "draw", strokes=("1,1", "3,3"))
    party.touch("Ben", "draw", strokes=("4,4 " * (MOST_INK // 4) + "4,4",))
    party.touch("Ben", "draw", strokes=("5,5",), sheet="an earlier card")
    party.play("Ada: finished").touch("Ben", "answer", text="tent").touch("Ben", "draw", strokes=("6,6",))
    assert party.view("Ben")["canvas"] == {"strokes": ["1,1", "3,3"], "open": False}


def test_a_sketchers_icons_are_numbered_by_the_rules():
    party = Party(TEAMS).tap("Ada", (0, 0), (2, 0), (1, 1), (1, 2), (2, 0), (3, 1))
    party.touch("Ada", "new-line").tap("Ada", (5, 5), (6, 6), (6, 0)).touch("Ada", "rub-out")
    assert [number for number, _ in party.view("Ada")["pad"]["calls"]] == [1, 2, 3, 4, 2, 5, 101, 102]
    assert party.last_line("Ada").startswith("Taken back. 102, ambulance")


def test_a_guesser_follows_returns_skips_and_new_lines():
    party = Party(TEAMS).play("draw the line").tap("Ben", (0, 0), (1, 2), (3, 3), (1, 2))
    party.play("Ada: six")
    assert party.view("Ben")["stage"]["note"] == "Ada calls 6."
    party.touch("Ben", "tap", cell=(4, 4), number=party.view("Ben")["pad"]["next"])
    party.touch("Ben", "tap", cell=(0, 0), number=101).tap("Ben", (6, 6))
    party.touch("Ben", "tap", cell=(2, 2), number=3)
    assert party.view("Ben")["pad"]["lines"] == [[[0, 0], [1, 2], [2, 2], [1, 2], [4, 4]], [[0, 0], [6, 6]]]
    assert [number for number, _ in party.view("Ben")["pad"]["calls"]] == [1, 2, 3, 2, 6, 101, 102]


def test_a_team_that_cannot_speak_calls_and_asks_by_phone():
    party = Party(TEAMS).tap("Ada", (0, 0), (1, 2)).play("draw the line").touch("Ada", "tap", number=1)
    assert party.last_line("Ben") == "Ada calls 1."
    assert party.view("table")["board"][0]["call"] == 1
    assert party.press("Ben", "Next, please").view("Ada")["stage"]["note"] == "Ben says: next."
    assert party.view("Dan")["lines"] == []


def test_the_rounds_drawings_are_shown_on_the_pages_that_they_were_made_on():
    party = (
        Party(TEAMS).tap("Ada", (0, 0), (1, 2)).tap("Cleo", (3, 3)).play("draw the line").tap("Ben", (0, 0))
    )
    works = party.touch("Ben", "answer", text="kite").view("Dan")["reveal"]["works"]
    assert [(it["name"], it["pad"]["page"]) for it in works] == [
        ("Red’s sketch", 1),
        ("Ben’s pad", 1),
        ("Blue’s sketch", 1),
    ]
    assert party.view("Ben")["pad"]["page"] == 2


def test_players_by_ear_race_on_their_phones_with_prompts_and_sound():
    party = Party(
        table("draw-the-line", teams=TWO_TEAMS, by_ear=("Ada", "Ben")),
        cards=cards("draw-the-line", "necktie"),
    )
    assert party.state.turns is None
    assert party.touch("Ada", "look").last_line("Ada") == "Your word: necktie."
    assert "1, hammer" in party.touch("Ada", "ready-path").press("Ada", "Read my path back").last_line("Ada")
    assert party.press("Ben", "Where is the", "cow").last_line("Ben").startswith("The cow: F4.")
    assert party.play("draw the line").last_line("Ada").startswith("1: hammer.")
    assert party.press("Ben", "Next, please").last_line("Ada").startswith("2: bandage.")
    assert party.press("Ada", "Back").last_line("Ada").startswith("1: hammer.")
    party.tap("Ben", (3, 1), (2, 0)).press("Ben", "Describe my drawing")
    assert len(party.view("Ben")["lines"][-1]["strokes"][0]) == 2
    assert "hammer" not in party.public


def test_a_question_shows_its_replies_to_the_player_who_is_asked():
    party = Party(THREE).play("Ada: ready").speak("how big is it")
    assert [it["label"] for it in party.view("Cleo")["controls"]["replies"]] == [
        "Ada",
        "Ben",
        "Cleo",
        "Nobody",
    ]
    assert party.press("Cleo", "Ben").scores["Ben"] == -1

    party = (
        Party(TEAMS).play("referee, use our own cards", "draw the line").touch("Ben", "answer", text="tent")
    )
    assert "Yes" not in party.controls("Ben")
    assert party.press("Ada", "Yes").scores["Red"] == 1


def test_set_up_can_be_done_from_a_phone_that_has_no_seat():
    party = Party(lambda host: host.set_up(), seated=())
    party.touch("Ada", "sit", text="Ada").press("Ada", "Listen Up")
    assert party.view("Ada")["typed"]
    party.touch("Ada", "say", text="Ada, Ben and Cleo").touch("Ada", "sit", text="Ada")
    party.press("Ada", "That’s everyone")
    assert [party.channel(name) for name in ("Ada", "Ben")] == [Channel.PHONE, Channel.PHONE]
    assert "listen-up.invite_phone" in party.lines


def test_the_host_leads_a_lone_guesser_on_a_pad():
    party = Party(
        table("draw-the-line", "Ada", host_leads="on"), cards=cards("draw-the-line", "necktie", "fish")
    )
    party.tap("Ada", (3, 1)).press("Ada", "Next").tap("Ada", (2, 0)).touch("Ada", "answer", text="necktie")
    view = party.view("Ada")
    assert [len(it["pad"]["calls"]) for it in view["reveal"]["works"]] == [8, 2]
    assert (party.scores, view["pad"]["calls"]) == ({"Ada": 2}, [])


def test_a_practice_turn_leaves_the_real_drawing_alone():
    party = (
        Party(THREE).play("Ada: ready").touch("Ben", "draw", strokes=("1,1",)).press("Ben", "Practice turn")
    )
    party.touch("Ben", "draw", strokes=("2,2",))
    for _ in range(3):
        party.touch("Ben", "answer", text="gizmo")
    assert party.view("Ben")["canvas"]["strokes"] == ["1,1"]
