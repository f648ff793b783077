import pytest

from tests.support.table import set_up
from voicehost.core.inputs import Reading


def read_back():
    return set_up("listen-up").speak("ada dan and leo")


def names(game):
    return " ".join(game.host.evening.table.names)


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("No, it's Cleo", "Ada Dan Cleo"),
        ("no, Cleo", "Ada Dan Cleo"),
        ("I said Cleo", "Ada Dan Cleo"),
        ("Leo should be Priya", "Ada Dan Priya"),
        ("not Dan, Tom", "Ada Tom Leo"),
        ("It's Tom, not Dan", "Ada Tom Leo"),
        ("no, Ada, Ben and Cleo", "Ada Ben Cleo"),
        ("no, Priya", "Ada Dan Leo Priya"),
        ("You forgot Ben", "Ada Dan Leo Ben"),
        ("You forgot Jack", "Ada Dan Leo Jack"),
        ("and Jack", "Ada Dan Leo Jack"),
        ("Ben as well", "Ada Dan Leo Ben"),
        ("there's no Dan", "Ada Leo"),
        ("Dan isn't playing", "Ada Leo"),
    ],
)
@pytest.mark.parametrize("way", ["play", "speak"])
def test_a_list_is_put_right_in_the_tables_own_words(said, wanted, way):
    game = getattr(read_back(), way)(said if way == "play" else said.lower().replace(",", ""))
    assert names(game) == wanted
    assert game.lines[-1] in ("setup.read_back", "setup.who_else", "setup.anyone_else")


@pytest.mark.parametrize(("way", "awaited"), [("speak", "yes-no"), ("play", "name")])
def test_a_list_that_may_have_been_misheard_awaits_a_yes_and_more_names_are_still_taken(way, awaited):
    game = getattr(set_up("listen-up"), way)("ada dan and leo")
    assert game.prompt == (awaited, None)
    assert names(game.play("Tom")) == "Ada Dan Leo Tom"


@pytest.mark.parametrize("words", ["not forgetting", "not to mention", "last but not least"])
def test_a_not_that_denies_nobody_drops_no_name(words):
    assert names(set_up("listen-up").play(f"Ada, Dan, {words} Mum")) == "Ada Dan Mum"


@pytest.mark.parametrize(
    "said",
    [
        "Tom's in the kitchen",
        "what about Tom's pencil",
        "no Dan, give that to Tom",
        "Dan isn't playing fair",
        "I said sit down, Tom",
    ],
)
def test_talk_about_people_corrects_nothing(said):
    assert names(read_back().play(said)) == "Ada Dan Leo"


def test_after_a_no_only_the_wrong_name_is_asked_for():
    game = read_back().speak("no")
    assert game.lines == ["setup.which_name"]
    assert names(game.speak("cleo")) == "Ada Dan Cleo"
    assert game.speak("yes").prompt == ("ready", "Ada")


def test_a_list_that_will_not_come_right_is_taken_a_name_at_a_time():
    game = read_back().speak("no").speak("cleo").speak("no").speak("ben").speak("no")
    assert game.lines == ["setup.one_at_a_time", "setup.who_plays_listen-up"]
    assert names(game) == ""


def test_a_typed_no_takes_the_whole_list_back():
    assert names(set_up("listen-up").play("Ada, Dan and Leo", "no")) == ""


def test_a_name_that_is_spelt_replaces_the_one_that_it_is_like():
    game = set_up("listen-up").speak("leo ada and dan").speak("spell it").speak("c l e o")
    assert names(game) == "Cleo Ada Dan"


def test_a_lone_name_is_put_right_too():
    assert names(set_up("listen-up").play("Ada", "Leo", "no, it's Priya")) == "Ada Priya"


def test_a_newcomer_who_plays_by_ear_is_seated_so():
    game = read_back().play("Tom is playing by ear too")
    assert game.host.evening.table.player("Tom").by_ear


def test_a_name_that_is_misheard_again_gives_way_to_its_rival():
    game = read_back().speak("no it's leo", transcripts=(Reading("no it's leo"), Reading("no it's cleo", 1)))
    assert names(game) == "Ada Dan Cleo"
    assert game.told("setup.read_back", names=["Ada", "Dan", "Cleo"])


@pytest.mark.parametrize("name", ["Jack", "Mark"])
def test_a_name_that_is_also_a_word_counts_in_a_spoken_sentence(name):
    assert (
        names(set_up("listen-up").speak(f"we've got {name.lower()} rufus and rose")) == f"{name} Rufus Rose"
    )


def test_a_name_that_is_a_common_word_counts_where_the_list_goes_on():
    assert names(set_up("listen-up").speak("it's just rosie will and chloe")) == "Rosie Will Chloe"


@pytest.mark.parametrize(
    "said", ["me, Mum and Dad", "Mum, Dad and me", "it's just me and Mum and Dad", "Mum, Dad and I"]
)
def test_a_speaker_who_is_only_me_is_asked_for_a_name(said):
    game = set_up("listen-up").play(said)
    assert game.told("setup.own_name", names=["Mum", "Dad"])
    assert game.play("Kim").told("setup.read_back", names=["Mum", "Dad", "Kim"])


def test_a_speaker_whose_name_was_in_the_list_is_not_seated_twice():
    game = set_up("listen-up").play("it's me, Kim, Tom and Sam", "I'm Kim")
    assert game.told("setup.read_back", names=["Kim", "Tom", "Sam"])


@pytest.mark.parametrize(
    "said",
    [
        "It's me, Kim, and I've got Tom and Sam",
        "I'm Kim, and it's me, Tom and Sam",
        "Probably just Kim, Tom and Sam",
    ],
)
def test_a_list_that_is_whole_is_read_back_at_once(said):
    assert set_up("listen-up").play(said).told("setup.read_back", names=["Kim", "Tom", "Sam"])


def test_a_speaker_may_give_a_name_and_ask_to_play_by_ear_at_once():
    game = set_up("listen-up").play("me, Mum and Dad", "Kim, who is blind")
    assert game.host.evening.table.player("Kim").by_ear


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("Ben and Dan aren't playing", "Ada Cleo"),
        ("Dan is older than Ada", "Ada Ben Cleo Dan"),
        ("take Ben off and put Eve on", "Ada Eve Cleo Dan"),
    ],
)
def test_two_names_in_a_remark_are_no_new_list(said, wanted):
    assert names(set_up("listen-up").play("Ada, Ben, Cleo and Dan", said)) == wanted


def test_names_that_are_also_words_count_side_by_side_in_a_spoken_list():
    assert names(set_up("listen-up").speak("sue will mark and ken")) == "Sue Will Mark Ken"
