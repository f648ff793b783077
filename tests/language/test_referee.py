import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.voices import silence, speak
from voicehost.app.evaluate import Awaited, try_out
from voicehost.core import inputs
from voicehost.core.card import Card
from voicehost.core.inputs import Reading, Utterance, microphone
from voicehost.core.text import normal
from voicehost.hearing.model import load_model
from voicehost.language.descriptions.closing import only_closes
from voicehost.language.descriptions.referee import Notice, Strictness, notice
from voicehost.language.words.samples import description_phrases, natural_talk


def typed(text, answer="sailboat", strictness=Strictness.NORMAL):
    return notice(inputs.typed(text), Card(answer), strictness)


def spoken(gaps, answer="sailboat"):
    readings = tuple(Reading(*reading) for reading in gaps.items())
    return notice(Utterance(microphone(), tuple(readings), 0.9), Card(answer))


def each(text):
    return pytest.mark.parametrize(
        "text", [one for line in text.strip().splitlines() for one in line.strip().split(" | ")]
    )


@each("""
    finished | Finished! | Terminé. | I'm finished | okay, I have finished, thanks
    a dot on top, finished | and you're finished
    go back to where you started finished | Stop where you are. Finished.
    when you have finished that add a dot, finished
    that's it, I'm finished now | c'est terminé
""")
def test_finished(text):
    assert typed(text).finished


@each("""
    a dot on top and that's it, I'm done | all done | and we're done | I think that's all of it | the end
    there's nothing else to draw | okay pens down everyone | that's me done, dear | that was the last bit
    I'm done, what do you think it is? | that's it, now guess | finished, good luck
    my description is complete
    two dots, and that finishes it | no more shapes, that's the lot | that's everything on the card
""")
def test_a_leader_may_finish_in_their_own_words(text):
    assert typed(text).finished
    assert spoken({normal(text): 0}).finished


@each("""
    that's done, now a circle | that's it for the left side | that's the top half done | that bit's done
    I'm not done yet | I'm nearly done | are you done? | is that everything | that's it? | well done
    that's it, keep going | that's all one line | tell me when you're done | one more and then I'm done
    I'm done, no wait, there's a dot too | I don't think that's everything | go all the way to the end
    keep your pencils down | there's nothing else on that side | the square is complete | Ben's done
    that's the top part finished | who said I was finished | the dishwasher has finished
""")
def test_the_same_words_may_only_end_a_step(text):
    assert not typed(text).finished


def test_a_last_instruction_is_told_from_a_bare_closing():
    assert all(map(only_closes, ["finished", "okay I'm finished", "and that's it, I'm done"]))
    assert not any(map(only_closes, ["a dot on top, finished", "two small dots and that's it", "a dot"]))


def test_a_long_run_of_closing_words_is_read_to_its_end():
    assert not typed(f"finished {'that was it ' * 40}now go left").finished


def test_a_spoken_closing_must_be_more_than_an_artists_murmur():
    assert typed("done").finished and not spoken({"okay done": 0}).finished
    forced = Utterance(microphone(), (Reading("that's it"),), 0.9, transcripts=(Reading("the cat sat"),))
    assert not notice(forced, Card("dog")).finished


@each("""
    when you have finished that | when you have finished | once you're finished | not finished
    I'm not quite finished
    have you finished | are you all finished | finished? | nearly finished | I haven't finished | finish
    unfinished
    start where the last line finished | the finished shape is round | tell me when that is finished
    I'm finished with the circle
    when you're done | when I say finished
""")
def test_not_finished(text):
    assert not typed(text).finished


@each("""
    an oval | a concave circular arc | a triangle without its horizontal line | a diamond
    put a cross on the top point
    on the right hand side | at the foot of the page | keep your pencil on the paper | a dot at three o'clock
    you can head left, then drop a line | the arcs face each other and fan out | leave room for a mirror image
    we'll go back, as well | a finger's width apart | the second one matches the first | a ring around a cone
    a chain of small ovals | a circle | a square
    along the x axis | from point A to point B | a 3 x 3 grid | draw a line | what you want is a square
    where they meet, add a dot
    do the same again | which is wider than the first | how big you make it doesn't matter
    when you have finished that, add a line
    okay | ha ha ha | ugh | hmm? | got it | oh boy | well | oh man | well, well | I saw that
    have it touch the top
    the two legs of the triangle | stick a dot on the end | is | [unk] | should be about an inch
    it's a diamond
""")
def test_legal_talk_draws_nothing(text):
    assert typed(text) == Notice()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("draw an egg in the middle", "egg"),
        ("a smile", "smile"),
        ("a V", "v"),
        ("an upside-down U shape", "u"),
        ("like a capital A", "a"),
        ("an S-shaped curve", "s"),
        ("a figure of eight", "figure of eight"),
        ("Two EARS, then an ear and a hot dog", "ears,ear,hot dog"),
        ("egg-shaped", "egg"),
        ("something snakelike", "snake"),
        ("now draw the head", "head"),
        ("give it a right hand", "hand"),
        ("like a can", "can"),
        ("shaped like a pencil", "pencil"),
        ("a cat's tail", "cat's,tail"),
        ("three rungs above the brim", "rungs,brim"),
    ],
)
def test_things_are_fouls(text, words):
    assert typed(text).concrete == tuple(words.split(","))


def test_strictness():
    def fouls(text):
        return [bool(typed(text, strictness=level).concrete) for level in Strictness]

    assert fouls("a giraffe") == [True, True, True]
    assert fouls("a V") == fouls("a heart") == [False, True, True]
    assert fouls("it is like a flat oval") == [False, False, True]
    assert fouls("a flat oval") == fouls("as big as you like") == [False, False, False]


@each("""
    how big should it be | which side | where? | Bigger? | what | sorry, what was that | is it touching
    do they cross
    should I close it | can you repeat that | did you say left | um how many | left or right
    wait, where does it go
    the circle, is it big | does the line touch the circle | on which side | what do you mean
    how long is the line
""")
def test_questions(text):
    assert typed(text) == Notice(question=True)


@each("""
    got that? | a dot, got that | is that clear | does that make sense? | everyone with me
    a big circle, okay?
""")
def test_checks(text):
    assert typed(text) == Notice(check=True)


@each("""
    it's a sailboat | is it a sail boat? | sailboats! | now the yacht needs a line
    I think it's a little sailboat
""")
def test_the_answer(text):
    assert typed(text).answer
    assert not typed(text, answer="tent").answer


@pytest.mark.parametrize(
    ("answer", "innocent", "telling"),
    [
        ("pencil", "put your pencil at the top", "it's a pencil"),
        ("diamond", "a dot in the square", "draw a diamond"),
        ("spinning top", "a top edge, at the top", "is it a top"),
        ("hand", "on the left hand side", "draw a hand"),
        ("well", "well, draw a line as well", "a well!"),
        ("watch", "watch the gap", "it's a watch"),
        ("dog", "like a hot dog", "like a dog"),
        ("eye", "I draw a line", "an eye"),
        ("quokka", "a line", "a quokka"),
        ("ring", "the ring of dots", "ring!"),
    ],
)
def test_an_answer_counts_only_as_the_thing_itself(answer, innocent, telling):
    assert not typed(innocent, answer).answer
    assert typed(telling, answer).answer


def test_calling_out():
    assert all(
        typed(text).called_out for text in ["is it a flower?", "a boat!", "sailboat", "is it a diamond"]
    )
    assert not any(
        typed(text).called_out for text in ["draw a flower", "a circle", "a diamond", "well", "a V"]
    )


def test_speech_has_the_benefit_of_the_doubt():
    assert spoken({"add a dog": 0, "add a dot": 0.3}) == Notice()
    assert spoken({"add a dog": 0, "add a dot": 6}).concrete == ("dog",)
    assert spoken({"which side": 0, "each side": 0.3}) == Notice()
    assert spoken({"finish": 0, "finished": 0.3}).finished
    assert not spoken({"finished": 0, "not finished": 0.3}).finished


def test_a_runner_up_that_reads_better_decides():
    assert spoken({"the shovel engine a point": 0, "the shovel ends in a point": 1}).concrete == ("shovel",)
    assert spoken({"the line engine a point": 0, "the line ends in a point": 1}) == Notice()
    assert spoken({"it looks like a been ana": 0, "it looks like a banana": 1}).concrete == ("banana",)


def test_only_the_sure_one_of_two_things_is_named():
    readings = {"like a banana with a dog": 0, "like a banana with a dot": 0.3}
    assert spoken(readings).concrete == ("banana",)


def test_the_samples_agree_with_the_referee(scaled):
    talk = natural_talk()
    for line in random.Random(0).sample(talk, scaled(len(talk))):
        assert bool(typed(line.replace("*", ""), "quokka").concrete) == ("*" in line), line


@pytest.mark.parametrize("gap", [0.2, 0.8, 1.5, 2.5, 5])
@pytest.mark.parametrize("frame", ["like a {}", "add the {} here", "{} on top", "{}"])
def test_doubt_does_not_depend_on_the_card(frame, gap):
    readings = {frame.format("coat"): 0, frame.format("cone"): gap}
    on_the_card, off_it = spoken(readings, answer="coat"), spoken(readings, answer="tent")
    assert on_the_card.concrete == off_it.concrete
    assert on_the_card.answer == bool(off_it.concrete)


@given(st.text(max_size=80), st.sampled_from(Strictness))
def test_any_text_is_refereed(text, strictness):
    noticed = typed(text, strictness=strictness)
    assert noticed.concrete or not (noticed.answer or noticed.called_out)


@each("""
    put a square in the middle of the screen | two dots on the same horizontal plane | now, what next, um
    right, let me see, what else | a dot in the center of the field | close to the walls of the big hexagon
    the square faces left | a grid of dots in a layer | a small object in each section
    a circle near the botton
    okay guys, a line | a small rectange | don't stop | from point T to the edge
    a figure with a thick border
""")
def test_ordinary_words_for_the_page_and_its_shapes_are_legal(text):
    assert typed(text) == Notice()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Square head", "head"),
        ("triangular face on top", "face"),
        ("like a guy kicking", "guy"),
        ("a gazebo in the middle", "gazebo"),
        ("it's like a metronome", "metronome"),
        ("gauge left of the square", "gauge"),
        ("an open umbrella", "umbrella"),
        ("like an umbrela", "umbrela"),
        ("T below the circle", "t"),
        ("lowercase h on the left", "h"),
        ("like a plane", "plane"),
        ("like a screen", "screen"),
        ("Any more juice? Now draw an egg.", "egg"),
    ],
)
def test_typed_things_need_not_be_in_the_lexicon(text, word):
    assert typed(text).concrete == (word,)


def test_speech_is_not_searched_for_rare_things():
    assert spoken({"a line t the top": 0}) == spoken({"like a guy": 0}) == Notice()


@each("""
    any more juice? | can someone let the dog out | is there any cake left? | who wants a biscuit
    pass the crisps please
    what time is it? | did you feed the dog? | where are my glasses? | mum, can I have a drink
    is dinner ready?
    could somebody shut the door | who's that at the door? | the dog is barking | I need the toilet
    my pencil's broken
    when is grandpa coming? | have you done your homework? | is the oven on? | do you want some tea, dear
    is it raining?
    are we going to the park tomorrow? | elbows off the table | turn the telly down | whose phone is ringing
    you've got jam on your sleeve | the car wouldn't start this morning | he's chewing my slipper
    your phone's buzzing | I saw a fox in the garden yesterday | mind the candle | someone let the dog out
""")
def test_talk_beside_the_game_is_an_aside(text):
    assert typed(text, "dog") == Notice(aside=True)


@each("""
    is it a dog? | does it have legs? | where does the tail go? | is that the roof? | a dog? | dog?
    how many wheels?
    can someone repeat that? | can I have that again? | any more lines? | which way?
    what was the last bit? | how big?
    is the window inside? | a dog or a cat? | portrait or landscape? | what next? | is there a door?
    are we drawing a dog?
""")
def test_a_question_about_the_drawing_is_no_aside(text):
    assert typed(text).question


@each("""
    now we need a dog | my guess is dog | I've got a dog on my page | your dog goes on the left
    it looks like our dog
""")
def test_personal_words_do_not_hide_the_answer(text):
    assert typed(text, "dog").answer


def test_an_open_vocabulary_tells_an_aside_that_the_grammar_mangled():
    heard = Utterance(microphone(), (Reading("can some one left the dog out"),), 0.9)
    assert not notice(heard, Card("dog")).aside
    heard = replace(heard, transcripts=(Reading("can someone let the dog out"),))
    assert notice(heard, Card("dog")) == Notice(aside=True)


def test_the_grammar_is_filled_in():
    assert not [phrase for phrase in description_phrases() if not phrase or "{" in phrase]


@pytest.mark.slow
def test_a_description_by_sound(model_path):
    model = load_model(model_path)
    for text, reactions in {
        "Draw a large circle, with two dots inside it.": [],
        "When you have finished that, add a line.": [],
        "It looks like a banana.": ["foul"],
        "How big should it be?": ["question"],
        "Is it a sailboat?": ["answer"],
        "Finished.": ["finished"],
        "And that's it, I'm done.": ["finished"],
        "That's done, now a circle.": [],
        "Can someone let the dog out?": [],
        "Is there any more juice?": [],
    }.items():
        sound = [silence(0.5), speak(text, "rms"), silence(0.5)]
        assert try_out(model, sound, Awaited.DESCRIBING, "sailboat")[1] == reactions, text
