"""People talk as they would to a person."""

from dataclasses import replace

import pytest

from benchmarks import meanings
from tests.support.table import CARDS, draw_the_line, listen_up, set_up
from voicehost.core.grammar import ENGLISH
from voicehost.core.inputs import Reading, typed
from voicehost.language.understanding.intents import intents_of, sentences_of

FOUR = ("Ada", "Ben", "Cleo", "Dan")
ANSWERS = ("ready", "finished")
WON = [line for word in ("kite", "castle", "rocket") for line in ("draw the line", f"red guesses {word}")]
MOMENTS = {
    "ready": lambda: listen_up(*FOUR),
    "describing": lambda: listen_up(*FOUR).play("ready"),
    "answering": lambda: listen_up(*FOUR).play(*ANSWERS),
    "asked": lambda: listen_up(*FOUR).play(*ANSWERS, "kite", "tent", "sock", "referee, accept Cleo"),
    "paused": lambda: listen_up(*FOUR).play("referee, pause"),
    "preparing": draw_the_line,
    "racing": lambda: draw_the_line().play("draw the line"),
    "over": lambda: draw_the_line().play(*WON),
}


def effect(moment, *lines):
    game = MOMENTS[moment]().play(*lines)
    evening = game.host.evening
    return game.state, evening.table, evening.preferences, evening.pause, game.prompt


@pytest.mark.parametrize(
    ("moment", "said", "plain"),
    [
        ("ready", "right then, I think I'm ready", "ready"),
        ("ready", "you're far too loud for us, referee", "referee, quieter"),
        ("ready", "oh referee, love, Grandpa can't make out a word at that speed", "referee, slower"),
        ("ready", "referee, louder and slower please", "referee, louder / referee, slower"),
        ("ready", "Dan: referee, count me out", "Dan: referee, remove Dan"),
        ("ready", "referee, Ben's popped to the loo, can we pause?", "referee, pause"),
        ("ready", "referee, can we pause, Ben has left the room", "referee, pause"),
        ("ready", "referee, Dan is on the phone, wait for him / yes", "referee, pause"),
        ("ready", "referee, don't pause, just skip Ada", "referee, skip Ada"),
        ("paused", "referee, that's enough of a pause, let's carry on", "resume"),
        ("ready", "draw a big circle in the middle", "ready"),
        ("describing", "that's it, I'm done", "finished"),
        ("answering", "I think it's a tent, no wait, a kite", "kite"),
        ("answering", "it has a tail, I'd guess it's a kite", "kite"),
        ("answering", "oh, the thing for keeping rain off, a tent", "tent"),
        ("answering", "if this isn't a kite I'll be amazed", "kite"),
        ("ready", "Ada: referee, give Ben -2 points", "Ada: referee, take two points from Ben"),
        ("racing", "red guesses, sorry, blue guesses kite", "blue guesses kite"),
        ("racing", "blue says red kite", "blue guesses kite"),
        ("answering", "haven't the faintest idea", "pass"),
        ("answering", "Dan reckons it's a kite", "Dan says kite"),
        ("answering", "Cloe says kite", "Cleo says kite"),
        ("answering", "tent / same", "tent / tent"),
        ("asked", "yes, that's right", "yes"),
        ("asked", "go on then", "yes"),
        ("asked", "of course", "yes"),
        ("asked", "no, hang on, yes", "yes"),
        ("asked", "no way", "no"),
        ("paused", "okay we're back", "resume"),
        ("preparing", "three two one draw the line!", "draw the line"),
        ("racing", "Red: oh oh I bet it's a kite", "Red: kite"),
        ("racing", "this is Blue, we think it's a tent", "blue guesses tent"),
        ("over", "rematch!", "play again"),
        ("over", "shall we try Listen Up now?", "referee, switch game"),
    ],
)
def test_a_line_does_what_its_plain_form_does(moment, said, plain):
    assert effect(moment, *said.split(" / ")) == effect(moment, *plain.split(" / ")) != effect(moment)


@pytest.mark.parametrize(
    ("moment", "said"),
    [
        ("ready", "is the soup ready yet?"),
        ("over", "that was a good game of Draw the Line"),
        ("ready", "my dad was a referee for years"),
        ("ready", "referee, what's the weather like in Leeds?"),
        ("ready", "referee, I don't want to quit"),
        ("ready", "can you pause the telly, Ben?"),
        ("describing", "Ben: is there any more juice?"),
        ("describing", "Ben: what's the score?"),
        ("answering", "hang on, he's still writing"),
        ("answering", "Dan says he's hungry"),
        ("answering", "Zoltan says kite"),
        ("answering", "referee, accept Cleo"),
        ("asked", "maybe"),
        ("asked", "well"),
        ("asked", "so"),
        ("ready", "waiting"),
        ("ready", "Ben"),
        ("describing", "there"),
        ("asked", "huh"),
        ("over", "tomorrow"),
        ("over", "maybe"),
        ("racing", "Red: you look like a chicken"),
        ("racing", "Red: okay got it, next one"),
        ("over", "that was a good laugh"),
    ],
)
def test_talk_changes_nothing(moment, said):
    assert effect(moment, said) == effect(moment)


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("said", ["referee, blorf the wug", "referee, order a pizza", "thanks referee"])
def test_whoever_addresses_the_host_gets_an_answer_and_no_question(moment, said):
    game = MOMENTS[moment]()
    prompt = game.prompt
    assert game.play(said).said and game.prompt == prompt


def test_no_apology_comes_twice_running():
    game = listen_up()
    first, second, third = (game.play("referee, blorf the wug").said for _ in range(3))
    assert first != second != third


def believing(**scores):
    return listen_up(classify=lambda _: scores)


def test_when_less_sure_the_host_asks():
    game = believing(pause=0, undo=-0.2).play("referee, blorf")
    assert game.told("meanings.check", phrase="Pause") and not game.host.evening.pause
    assert game.play("yes").host.evening.pause


def test_when_lost_it_names_the_nearest_thing_that_can_be_said():
    game = believing(pause=0, undo=-0.1, slower=-0.2, faster=-0.3).play("referee, blorf")
    assert (game.values("host.nearest"), game.prompt) == ({"phrase": "pause"}, ("ready", "Ada"))


def test_an_unsure_change_of_score_needs_a_yes_even_from_its_owner():
    game = believing(**{"give-points": 0, "take-points": -0.2}).play("Ada: referee, blorf Ben")
    assert game.lines == ["host.confirm_give"] and game.scores["Ben"] == 0


def test_with_no_model_the_plain_forms_play_a_turn():
    game = believing().play(
        "ready", "a circle", "finished", "hang on he's still writing", "it's a kite", "pass"
    )
    assert game.scores == {"Ada": 1, "Ben": 1, "Cleo": 0}
    assert game.play("referee, blorf").lines == ["host.not_understood"]


def test_a_transcript_is_understood_but_its_invented_words_are_never_said():
    game = listen_up(*FOUR).play(*ANSWERS)
    game.speak("[unk] kite", transcripts=(Reading("i reckon it's a flarping kite"),))
    assert game.state.answers[0].right and "flarping" not in game.public


@pytest.mark.parametrize(
    ("transcripts", "asked_again"),
    [
        (("mine looks like a candle", "line looks like a candle"), False),
        (("mine looks like a candle", "mine looks like a camel"), True),
        (("mine looks like a candle",), True),
    ],
)
def test_a_wrong_answer_in_a_sentence_is_asked_again_only_if_its_thing_is_in_doubt(transcripts, asked_again):
    game = listen_up(*FOUR).play(*ANSWERS)
    heard = tuple(Reading(text, place / 2) for place, text in enumerate(transcripts))
    game.send(replace(game.spoken("nine looks like a candle", transcripts=heard), confidence=0.3))
    assert (game.told("listen-up.echo", said="candle"), game.prompt) == (
        not asked_again,
        ("answer", "Ben" if asked_again else "Cleo"),
    )


def test_a_misheard_lead_in_is_no_rival_to_the_thing_after_it():
    game = listen_up(*FOUR).play(*ANSWERS)
    readings = (Reading("my answer is ladder"), Reading("my on answers ladder", 1.0))
    game.send(replace(game.spoken("ladder"), readings=readings))
    assert game.told("listen-up.echo", name="Ben", said="ladder")


def test_a_phones_box_for_the_host_is_never_a_move_of_the_game():
    game = listen_up().play("ready")
    game.send(replace(typed("Ben: what's the score?"), addressed=True))
    assert game.lines == ["host.scores"] and game.scores["Ben"] == 0


def test_after_a_long_silence_the_leader_is_asked_once():
    game = listen_up().play("ready", "a big circle", 31)
    assert game.prompt == ("yes-no", "Ada")
    assert game.play("no", "a small square", 60).lines == [] and game.prompt == ("description", "Ada")
    assert listen_up().play("ready", "a big circle", 31, "yes").prompt == ("answer", "Ben")


def test_after_a_lone_done_the_leader_is_asked_once_unless_the_description_goes_on():
    game = listen_up().play("ready").speak("done").speak("a small square").play(5)
    assert game.prompt == ("description", "Ada")
    assert game.speak("done").play(2).prompt == ("yes-no", "Ada")
    assert game.play("no").speak("done").play(5).prompt == ("description", "Ada")
    assert game.play(30, "yes").prompt == ("answer", "Ben")


def test_an_answer_blurted_over_who_asked_is_not_lost():
    game = listen_up(*FOUR).play("ready").speak("how big is it").speak("it's a kite").speak("that was dan")
    assert game.scores == {"Ada": 2, "Ben": 1, "Cleo": 1, "Dan": -1}


def test_a_goodbye_overheard_in_ones_own_words_needs_a_yes():
    said = "i think that will do for tonight"
    game = MOMENTS["over"]().speak("[unk] tonight", transcripts=(Reading(said),))
    assert game.lines == ["host.confirm_quit"] and not game.host.done
    assert game.speak("yes").host.done
    assert MOMENTS["over"]().speak("we're done").host.done and MOMENTS["over"]().play(said).host.done


def test_a_card_may_hold_the_wake_word():
    game = listen_up(cards=[replace(CARDS[0], answer="referee")]).play(
        *ANSWERS, "Ben: referee", "Cleo: a referee"
    )
    assert game.scores == {"Ada": 2, "Ben": 1, "Cleo": 1}


def test_every_meaning_has_a_move_and_examples_enough():
    contexts = [it for it, section in sentences_of(ENGLISH).items() if {"bare", "addressed"} & section.keys()]
    intents, rules = (
        {it for context in contexts for it in intents_of(ENGLISH, context)},
        ENGLISH.toml("words/meanings"),
    )
    for file in ENGLISH.files("examples").values():
        for meaning, lines in file.items():
            rule = rules["meanings"].get(meaning, {})
            assert "talk" in rule or intents.issuperset(rule.get("intents", [meaning])), meaning
            assert len(lines.strip().splitlines()) >= 60, meaning


@pytest.mark.parametrize(
    ("moment", "said", "plain"),
    [
        (
            "ready",
            "Ada: referee, two points to Dan, oh no, sorry, to Ben",
            "Ada: referee, give Ben two points",
        ),
        ("ready", "Ada: referee, give a point to Dan, not Ben", "Ada: referee, give Dan a point"),
        ("ready", "Ben: referee, a point for me pleeeease", "Ben: referee, give Ben a point"),
        ("answering", "Ben and Dan both wrote sock", "Ben says sock / Dan says sock"),
        ("answering", "Ben has kite, and so has Cleo", "Ben says kite / Cleo says kite"),
        ("answering", "Ben says kite, Cleo says the same, and Dan put tent", "kite / kite / tent"),
        ("answering", "I haven't the faintest idea, Ada", "pass"),
        ("answering", "I'm sure it's a kite, Ada", "kite"),
        ("answering", "kite, kite, kite!", "kite"),
        ("asked", "I'd really rather not, darling", "no"),
        ("asked", "I don't see why not", "yes"),
        ("asked", "all right, if it gets us to bed any sooner", "yes"),
        ("racing", "blue, oops, I mean red, says kite", "red guesses kite"),
        ("racing", "the blues think it's a kite", "blue guesses kite"),
        ("racing", "on behalf of the red team, I'd say kite", "red guesses kite"),
    ],
)
def test_corrections_remarks_and_several_answers(moment, said, plain):
    assert effect(moment, said) == effect(moment, *plain.split(" / ")) != effect(moment)


@pytest.mark.parametrize(
    ("said", "game"),
    [
        ("we're all sick of Draw the Line", "listen-up"),
        ("let's have Listen Up instead of Draw the Line", "listen-up"),
        ("Draw the Line, no wait, Listen Up", "listen-up"),
        ("I don't want to play Listen Up", "draw-the-line"),
        ("why not Listen Up", "listen-up"),
        ("is Listen Up harder than Draw the Line?", ""),
    ],
)
def test_a_game_that_is_turned_down_is_not_chosen(said, game):
    assert set_up().play(said).host.evening.table.game == game


def test_an_onlooker_gets_no_seat():
    assert set_up("listen-up").play("Kim, Tom and Leo. Gran is just watching").host.evening.table.names == [
        "Kim",
        "Tom",
        "Leo",
    ]


def test_a_remark_that_sounds_like_a_guess_is_no_x():
    assert effect("racing", "Ben: this is a catastrophe") == effect("racing")


@pytest.mark.slow
def test_lines_that_are_in_no_example_get_their_meaning():
    found = list(meanings.outcomes())
    assert len(found) > 500 and sum(wanted == given for _, wanted, given in found) >= 0.93 * len(found)


@pytest.mark.parametrize("said", ["not a sailboat", "not an elephant", "not a kite"])
def test_a_negation_is_an_answer_that_scores_nothing(said):
    game = listen_up().play("Ada: ready", "Ada: finished", f"Ben: {said}")
    assert game.prompt == ("answer", "Cleo")
    assert game.play("Cleo: pass").scores["Ben"] == 0


@pytest.mark.parametrize(
    ("said", "thing"),
    [
        ("I nearly changed it, but I'm sticking with a tent", "tent"),
        ("we want to guess ladder", "ladder"),
        ("I did a rocket but it's rubbish", "rocket"),
        ("a tent, though mine looks pretty pants", "tent"),
        ("I think it's rubbish", "rubbish"),
    ],
)
def test_a_manner_of_speaking_is_not_the_answer(said, thing):
    assert listen_up().play("Ada: ready", "Ada: finished", said).state.answers[0].said == thing


def test_a_wager_on_an_answer_is_no_second_answer():
    game = listen_up().play("ready", "finished", "A kite, and I'd bet my hat on it")
    assert game.state.answers[0].said == "kite"


def test_of_two_transcripts_that_sound_alike_the_one_that_makes_sense_is_taken():
    heard, meant = Reading("referee turn the climber off"), Reading("referee turn the timer off", 1.5)
    assert listen_up().speak(heard.text, transcripts=(heard,)).host.evening.table.house.timer
    assert listen_up().speak(heard.text, transcripts=(heard, meant)).host.evening.table.house.timer == 0


@pytest.mark.parametrize("said", ["referee, go back a step", "Ben: referee, what was the one before"])
def test_an_artist_by_ear_steps_back_through_the_description(said):
    game = listen_up(by_ear=["Ben"]).play("ready", "Ada: a big circle", "Ada: a small square on top")
    assert game.play(said).said == "a big circle"


@pytest.mark.parametrize("by_ear", [(), ("Ben",)])
def test_an_artist_who_has_drawn_a_shape_ends_nothing(by_ear):
    game = listen_up(by_ear=by_ear).play("ready", "Ada: a big circle")
    assert (game.play("right, I've drawn that").said, game.prompt[0]) == ("", "description")


@pytest.mark.parametrize(
    ("said", "rule", "value"),
    [
        ("don't turn the timer off", "timer", 120),
        ("no quick scoring", "scoring", "roll-call"),
        ("thirty seconds less on the timer", "timer", 90),
        ("two minutes is too short, make it four", "timer", 240),
    ],
)
def test_a_house_rule_is_set_as_it_was_meant(said, rule, value):
    game = listen_up().play(f"referee, {said}")
    assert getattr(game.host.evening.table.house, rule) == value and game.lines


@pytest.mark.parametrize(
    ("said", "left"),
    [("two more minutes", 240), ("add thirty seconds to the timer", 150), ("no more time", 120)],
)
def test_as_much_more_time_is_given_as_was_asked_for(said, left):
    assert listen_up(cards=CARDS[2:]).play("ready", f"referee, {said}").state.left == left


@pytest.mark.parametrize("said", ["then the cow", "that sounds like a cow", "I think one is the cow"])
def test_a_guesser_by_ear_who_places_an_icon_gets_no_x(said):
    game = draw_the_line(by_ear=["Ben"]).play("draw the line", f"Ben: {said}")
    assert (game.state.errors["Red"], "cow" in game.play("Ben: what was one?").said) == (0, True)


@pytest.mark.parametrize(("said", "game"), [("Listen Up is so boring", "draw-the-line"), ("please", None)])
def test_a_game_is_not_chosen_by_running_it_down_or_by_a_stray_word(said, game):
    assert (set_up().play(said).host.evening.table.game or None) == game
