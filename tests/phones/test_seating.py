"""Joining, leaving, and the table's say over a taken seat."""

from dataclasses import replace

import pytest

from tests.phones.hosted import table
from tests.phones.party import Party
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Tick
from voicehost.core.outputs import Tune
from voicehost.phones.seating import LONG_GONE, PATIENCE

THREE = table("listen-up", "Ada", "Ben", "Cleo")


def holder(party, phone):
    return party.view(phone).get("me", {}).get("name")


def test_the_address_and_code_are_said_slowly_on_request():
    party = Party(THREE).speak("referee how do i join")
    assert "1 9 2, dot 1 6 8, dot 1, dot 2 0, colon 7 7 7 7. The code is 1, 2, 3, 4, 5, 6." in party.said
    assert [it.rate for it in party.latest if isinstance(it, Tune)] == [140, 175]


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("Ben wants to use his phone as a mic", "host.microphones_phones"),
        ("my telephone is complaining about security", "phones.warning"),
    ],
)
def test_the_host_leads_people_to_their_phones_microphone_aloud(line, key):
    party = Party(THREE, seated=["Ada"]).speak(f"referee, {line}")
    assert party.told(key) and party.channel("Ben") is Channel.WHISPER


def test_a_seat_puts_only_its_player_on_the_phone_and_leaving_puts_them_back():
    party = Party(THREE, seated=["Ada"])
    assert (party.channel("Ada"), party.channel("Ben")) == (Channel.PHONE, Channel.WHISPER)
    assert party.lines[0] == "phones.joined" and party.values("phones.joined") == {"name": "Ada"}
    assert party.touch("Ada", "stand").channel("Ada") is Channel.WHISPER
    assert holder(party.touch("Other", "sit", text="Ada"), "Other") == "Ada"


def test_a_phone_that_wakes_does_not_undo_a_choice_of_channel():
    party = Party(THREE).play("referee, Ada uses the booklet").touch("Ada", "depart").touch("Ada", "arrive")
    assert (holder(party, "Ada"), party.channel("Ada")) == ("Ada", Channel.BOOKLET)


def test_a_table_with_its_own_cards_keeps_them():
    own = replace(THREE, players=tuple(replace(it, channel=Channel.OWN) for it in THREE.players))
    party = Party(own).press("Ada", "Speed card").press("Ada", "Ready")
    assert (party.channel("Ada"), party.view("table")["clock"]) == (Channel.OWN, 120)


def test_a_phone_holds_one_seat():
    party = Party(THREE, seated=["Ben"]).touch("Ben", "sit", text="Ada")
    assert [seat["taken"] for seat in party.view("table")["seats"]] == [False, True, False]


@pytest.mark.parametrize(
    "allow", [lambda it: it.speak("referee let ada in"), lambda it: it.press("Ben", "Let Ada in")]
)
def test_the_table_lets_a_new_phone_take_a_seat(allow):
    party = Party(THREE).touch("Ada", "look").touch("New", "sit", text="Ada")
    assert party.values("phones.claimed") == {"name": "Ada"}
    assert "kite" not in "".join(party.seen["New"])
    allow(party)
    assert party.view("New")["card"]["face"]["answer"] == "kite"
    assert holder(party, "Ada") is None and "kite" not in party.seen["Ada"][-1]


@pytest.mark.parametrize(
    "refuse",
    [
        lambda it: it.press("Ada", "Refuse Ada"),
        lambda it: it.speak("referee refuse the phone"),
        lambda it: it.send(Tick(PATIENCE + 1)),
    ],
)
def test_a_request_that_is_refused_or_ignored_comes_to_nothing(refuse):
    party = Party(THREE).touch("New", "sit", text="Ada")
    assert refuse(party).view("New")["refused"] == "Ada"
    assert party.touch("New", "sit", text="Ada").said == ""
    assert holder(party.play("referee, let Ada in"), "Ada") == "Ada"


def test_a_yes_goes_to_the_phone_that_the_table_was_asked_about():
    party = Party(THREE).touch("First", "sit", text="Ada").touch("Second", "sit", text="Ada")
    party.play("referee, let Ada in")
    assert (holder(party, "First"), holder(party, "Second")) == ("Ada", None)


@pytest.mark.parametrize("words", ["referee, let Ada in", "Ben: referee, let Ada in"])
def test_a_phone_without_a_seat_has_no_say(words):
    in_set_up = Party(lambda host: host.set_up("listen-up"), seated=()).play("Ada, Ben and Cleo")
    for party in (in_set_up.touch("Ada", "sit", text="Ada"), Party(THREE)):
        party.touch("New", "sit", text="Ada").touch("New", "say", text=words).touch("Ally", "say", text=words)
        assert (holder(party, "Ada"), holder(party, "New")) == ("Ada", None)


def test_a_request_does_not_hold_up_the_clock():
    party = Party(THREE).play(*["Ada: referee, new card"] * 2, "Ada: ready").touch("New", "sit", text="Ben")
    assert party.play(5).view("table")["clock"] == 115


def test_a_phone_that_is_long_gone_has_no_seat_in_a_new_game():
    party = Party(THREE).touch("Ben", "depart").send(Tick(LONG_GONE + 1)).touch("Cleo", "depart")
    party.take(party.host.play(THREE))
    assert [party.channel(name) for name in THREE.names] == [Channel.PHONE, Channel.WHISPER, Channel.PHONE]
