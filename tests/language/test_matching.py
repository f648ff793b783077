import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehost.cli import main
from voicehost.core.card import Card
from voicehost.language.words.lexicon import singular, sounds, synonyms, things, without_spaces
from voicehost.language.words.matching import bare, has_lead_in, is_thing, lead_ins, match, mentions


def cases(text):
    """Lines of "answer: guess | guess"."""
    rows = (line.split(": ", 1) for line in text.strip().splitlines())
    return [(answer, guess) for answer, guesses in rows for guess in guesses.split(" | ")]


RIGHT = """
cat: Cat. | CATS! | "cat" | a cat's | kitten | the cat | ｃａｔ | cat 🐱 | cta | catt | caaat
cat: is it a cat? | I think it’s a cat | um, maybe a cat | a cat, I think | a cat or something
cat: it's a cat, isn't it?
cat: no idea, a cat? | I'm not sure but it might be a cat | no, it's a cat | isn't it a cat | some kind of cat
cat: a little cat | a big fat black cat | two cats | a cat with a hat | a cat, a cat! | cat cat | [unk] cat
cat: hmm I'm gonna say cat | oh! I know, it's a cat | could it possibly be a cat
cat: I think that might be a cat | no, a cat
cat: I am guessing a cat | what I drew is a cat | that looks a lot like a cat
cat: it kind of looks like a cat | my guess would be a cat
sofa: couch | couches | a sofa or a couch | sette
mouse: mice
mice: mouse | a mouse
tooth: teeth
child: children | kids
leaf: leaves | leafs
cactus: cacti | cactuses
snowman: snowmen | snow man
butterfly: butterflies | butterflys | buterfly | butter fly
grapes: grape | a bunch of grapes
glasses: a pair of glasses | spectacles
scissors: scissor | sissors | scisors | siccors
flower: flour | flours
knight: night
eye: I | an eye | aye
pear: pair
knot: not
sun: son
bee: be | B
well: a well | well | well, a well
can: a can | is it a can
ice cream: icecream | ice-cream | an ice cream cone
hot dog: hotdog | hot dogs | hot dgo
t-shirt: tshirt | T shirt | tee-shirt
yo-yo: yoyo | yoyos
jack-o'-lantern: jack o lantern | jackolantern
salt and pepper: salt and pepper | salt & pepper
bow and arrow: a bow and arrow
piñata: pinata | PIÑATA
cafe: café
The Moon: moon | the moon
no entry sign: a no entry sign
elephant: elefant | elephnat | elephants | an elepant
bicycle: bike | bycicle | bicycel
house: hosue | huose | hause
truck: lorry
cup: a cup of tea
pizza: a slice of pizza | piza
quokka: quokkas | quoka
R2-D2: r2d2
7: seven
four-leaf clover: 4 leaf clover
猫: 猫
"""
WRONG = """
cat: bat | cap | car | cart | coat | cast | catfish | caterpillar | cat food | scat | c | ca | zat | a
cat: it's a | dog with a cat
house: horse | mouse | hose | lighthouse | green house | house boat | hoarse
dog: hot dog | hotdog | god | dig | dog house | underdog
pen: pin | pencil | open | pan | pig pen
fish: star fish | jelly fish | dish
bird: bard | beard
desert: dessert
glasses: glass
shorts: short
bear: beer | beard | pear
boat: goat | boot | coat
moon: moan | noon | mood | spoon | moron
wheel: big wheel | whale
hot dog: dog | hot
ice cream: ice | cream
rainbow: rain | bow
water: a boat on the water
toes: two
elephant: elegant | element | elxxxxnt
sailboat: sailor | sail | boat
carrot: parrot | parot
well: well, a cat | we'll | well, I don't know
eye: I think | I pass | I don't know
"""
REFUSED = """
cat: not a cat | it's not a cat | it isn't a cat | I don't think it's a cat | no cat | anything but a cat
cat: definitely not a cat
cat: cat or dog | a dog or a cat | cat, dog | a cat a dog | cat dog house tree | a cat and a dog | cat/dog
cat: a cat, not
"""


def test_right():
    assert [(answer, guess) for answer, guess in cases(RIGHT) if not match(guess, Card(answer)).correct] == []


def test_wrong():
    assert [(answer, guess) for answer, guess in cases(WRONG) if match(guess, Card(answer)).correct] == []


@pytest.mark.parametrize(("answer", "guess"), cases(REFUSED))
def test_a_negation_or_a_list_is_refused_whatever_the_card(answer, guess):
    ruling = match(guess, Card(answer))
    assert ruling.refused and not ruling.correct
    assert ruling == match(guess, Card("zebra"))


@pytest.mark.parametrize(
    "guess", ["pass", "Um, no idea.", "I don’t know", "sorry, I give up", "I don't know, sorry"]
)
def test_passing(guess):
    ruling = match(guess, Card("cat"))
    assert ruling.passed and not ruling.correct and not ruling.refused


def test_the_guess_is_read_back_without_its_lead_in():
    assert match("I think it's a little Tent, maybe?", Card("cat")).said == "tent"
    assert match("is it a couch", Card("sofa")).said == "couch"


def test_speech_has_no_typing_slips():
    assert match("girafe", Card("giraffe")).correct
    assert not match("girafe", Card("giraffe"), slips=False).correct


def test_lookalikes_count_only_when_allowed():
    card = Card("crocodile", synonyms=("Snapper",), lookalikes=("alligator",))
    assert match("snappers", card).correct and not match("snappers", card).lookalike
    assert match("a gator", card).lookalike and not match("a gator", card).correct
    assert match("an alligator", card, lookalikes=True).correct


def test_a_listed_lookalike_outranks_the_lexicon():
    assert not match("pony", Card("horse", lookalikes=("pony",))).correct


def test_every_thing_is_a_guess_for_itself():
    assert [name for name in things() if not match(f"is it a {name}?", Card(name)).correct] == []
    assert [name for name in things() if bare(f"it's a {name}") != name] == []


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["cat", "pen", "horse", "key", "star"])
def test_no_other_thing_is_a_guess(answer):
    accepted = {name for name in things() if match(name, Card(answer)).correct}
    fair = {answer, *synonyms(answer), "foal", "colt", "shooting star"}
    assert {
        n
        for n in accepted
        if without_spaces(singular(n)) not in map(without_spaces, fair) and not sounds(n) & sounds(answer)
    } == set()


@given(st.text(max_size=60), st.text(max_size=20))
def test_any_text_gets_a_ruling(guess, answer):
    ruling = match(guess, Card(answer))
    assert ruling.correct + ruling.passed + ruling.refused <= 1


def test_what_is_a_guess_at_a_thing():
    assert all(map(is_thing, ["moon", "is it a moon", "two big dogs", "well"]))
    assert not any(map(is_thing, ["", "is it a", "moo", "the cat sat", "[unk] cat", "we'll"]))
    assert all(has_lead_in(f"{lead_in} moon") and bare(f"{lead_in} moon") == "moon" for lead_in in lead_ins())
    assert not any(map(has_lead_in, ["moon", "um moon", "moon i think"]))


@pytest.mark.parametrize(
    ("sentence", "answer", "expected"),
    [
        ("draw two dogs here", "dog", True),
        ("like a puppy's ear", "dog", True),
        ("like a hot dog", "dog", False),
        ("like a hot dog", "hot dog", True),
        ("a sail boat, sideways", "sailboat", True),
        ("add some flour", "flower", True),
        ("I see it will be open", "eye", False),
        ("I see it will be open", "pen", False),
        ("it's a quokka", "Quokka", True),
    ],
)
def test_mentions(sentence, answer, expected):
    assert mentions(sentence, Card(answer)) is expected


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["cat", "it's a kitten"], 0, "Correct: kitten"),
        (["cat", "a dog"], 1, "Not correct: dog"),
        (["cat", ""], 1, "no guess"),
        (["cat", "pass"], 1, "a pass"),
        (["cat", "cat or dog"], 1, "one thing"),
        (["?", "cat"], 2, "no letters"),
    ],
)
def test_the_command(arguments, status, words, capsys):
    assert main(["match", *arguments]) == status
    assert words in "".join(capsys.readouterr())
