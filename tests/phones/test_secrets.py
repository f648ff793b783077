"""Each game is played twice with other secrets. Whoever may not know them must get the same views."""

from dataclasses import replace

import pytest

from tests.phones.hosted import cards, table
from tests.phones.party import Party
from tests.support.table import TWO_TEAMS
from voicehost.core.card import Card

FOUR = table("listen-up", "Ada", "Ben", "Cleo", "Dan")


def can_tell(play, one, other):
    first, second = play(one).seen, play(other).seen
    return {phone for phone in first if first[phone] != second[phone]}


@pytest.mark.parametrize("by_ear", [(), ("Ada", "Ben")])
def test_only_the_leader_can_tell_the_card(by_ear):
    def play(answer):
        party = Party(
            table("listen-up", "Ada", "Ben", "Cleo", by_ear=by_ear), cards=cards("listen-up", answer)
        )
        party.touch("Stranger", "sit", text="Ada").touch("Ben", "look").touch("Stranger", "look")
        party.touch("Ada", "look").press("Ada", "Shapes, step by step").press("Ada", "Next")
        for words in ("my card", "referee, my picture", "referee, repeat", "referee, trace the picture"):
            party.touch("Ben", "say", text=words).touch("Stranger", "say", text=words)
        party.press("Ada", "Ready").press("Ada", "Next shape").press("Ben", "Repeat that").press(
            "Ada", "Finished"
        )
        return party.touch("Cleo", "answer", text="tent")

    assert can_tell(play, "sailboat", "snowman") == {"Ada"}


def test_a_card_that_comes_round_again_is_not_known_by_its_place():
    def play(seed):
        party = Party(FOUR, cards=cards("listen-up", "sailboat", "snowman", "house", "fish"))
        game = party.host.evening.activity
        game.state = replace(game.state, pile=replace(game.state.pile, seed=seed))
        for _ in range(4):
            party.press("Ada", "New card")
        return party.touch("Ada", "look")

    assert can_tell(play, 1, 4) == {"Ada"}


def test_drawings_and_answers_stay_sealed_until_all_are_in():
    def play(secret):
        stroke, answer = secret
        party = Party(FOUR).touch("Ada", "look").press("Ada", "Ready")
        party.touch("Ben", "draw", strokes=(stroke,)).press("Ada", "Finished")
        return party.touch("Ben", "answer", text=answer).touch("Cleo", "answer", text="tent")

    assert can_tell(play, ("1,1 5,5", "kite"), ("9,9 7,7", "spoon")) == {"Ben"}
    reveal = play(("1,1 5,5", "kite")).press("Dan", "Pass").view("table")["reveal"]
    assert [(it["name"], it["strokes"], it["said"], it["right"]) for it in reveal["works"]] == [
        ("Ben", ["1,1 5,5"], "kite", True),
        ("Cleo", [], "tent", False),
        ("Dan", [], "", False),
    ]


def test_an_artist_is_not_told_that_a_sealed_answer_is_right():
    def play(answer):
        party = Party(FOUR, cards=cards("listen-up", answer)).play("Ada: ready", "Ada: finished")
        return party.touch("Ben", "answer", text="sailboat")

    assert can_tell(play, "sailboat", "snowman") == {"Ada"}


@pytest.mark.parametrize("by_ear", [(), ("Ada", "Ben", "Dan")])
def test_only_the_sketchers_can_tell_the_word_its_hint_or_its_ready_path(by_ear):
    def play(answer):
        party = Party(
            table("draw-the-line", teams=TWO_TEAMS, by_ear=by_ear), cards=cards("draw-the-line", answer)
        )
        for phone in ("Ada", "Ben", "Cleo"):
            party.touch(phone, "look").touch(phone, "ready-path")
        for words in ("my word", "red ready path", "red read it back", "referee, repeat", "referee, hint"):
            party.touch("Dan", "say", text=words)
        party.touch("Ada", "ready").touch("Cleo", "ready").touch("Ada", "tap", number=1).press(
            "Ben", "Next, please"
        )
        return party.press("Dan", "Repeat that")

    assert can_tell(play, "necktie", "giraffe") == {"Ada", "Cleo"}


def test_a_sketchers_path_is_theirs_alone_until_the_round_ends():
    def play(corner):
        party = Party(table("draw-the-line", teams=TWO_TEAMS)).tap("Ada", (0, 0), corner)
        return party.touch("Ada", "ready").touch("Cleo", "ready").touch("Ada", "tap", number=1)

    assert can_tell(play, (1, 2), (6, 6)) == {"Ada"}


@pytest.mark.parametrize(
    ("advanced", "knowing"), [("off", {"table", "Ada", "Ben", "Cleo", "Dan"}), ("on", {"Ben"})]
)
def test_guessers_pads_are_open_except_in_the_advanced_game(advanced, knowing):
    def play(corner):
        party = Party(table("draw-the-line", teams=TWO_TEAMS, by_ear=("Dan",), advanced=advanced))
        party.play("draw the line").tap("Ben", (0, 0), corner)
        return party.press("Dan", "Describe the pad of", "Red")

    assert can_tell(play, (1, 2), (6, 6)) == knowing


def test_answers_are_sealed_when_the_host_leads():
    def play(answer):
        party = Party(table("listen-up", "Ada", "Ben", host_leads="on"), cards=cards("listen-up", "sailboat"))
        return party.touch("Ada", "draw", strokes=(f"1,{len(answer)}",)).touch("Ada", "answer", text=answer)

    assert can_tell(play, "sailboat", "tent") == {"Ada"}


def test_the_hosts_own_card_is_told_only_a_step_at_a_time():
    def play(last):
        card = Card("gizmo", path=(((0, 0), (1, 2), last),))
        return Party(table("draw-the-line", "Ada", host_leads="on"), cards=[card]).press("Ada", "Next")

    assert can_tell(play, (2, 5), (3, 1)) == set()


def test_a_card_that_was_looked_at_never_passes_to_another_leader():
    party = Party(FOUR).play("Ada: ready", "Ada: referee, false information").touch("Ben", "look")
    seen = party.view("Ben")["card"]["face"]["answer"]
    party.play("Ada: referee, undo").touch("Ada", "look")
    assert party.view("Ada")["card"]["face"]["answer"] not in (seen, "kite")
