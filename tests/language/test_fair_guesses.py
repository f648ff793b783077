"""Rulings on kinds, word forms and whole sentences. The cases are model-written."""

import pytest

from voicehost.core.card import Card
from voicehost.language.words.matching import answer_in, match


def rows(text):
    """Lines of "answer: guess | guess", which ";" may also part."""
    parts = (part.strip().split(": ") for line in text.strip().splitlines() for part in line.split(";"))
    return [(answer, guess) for answer, guesses in parts for guess in guesses.split(" | ")]


def each(text):
    return [one for line in text.strip().splitlines() for one in line.strip().split(" | ")]


def ruled(pairs, correct):
    return [(answer, guess) for answer, guess in pairs if match(guess, Card(answer)).correct == correct]


KINDS = rows("""
cake: chocolate cake | birthday cake | carrot cake | sponge cake | cupcake | christmas cake | layer cake
cake: a lemon cake
chair: dining chair | rocking chair | armchair | deck chair | desk chair | folding chair | high chair
chair: swivel chair
car: sports car | racing car | electric car | family car | taxi | vintage car | toy car | a fast car
car: bumper car
dog: guide dog | poodle | sheep dog | sausage dog | guard dog | a labrador | police dog | spotty dog
dog: barking dog
tree: apple tree | oak | christmas tree | palm tree | cherry tree | willow | dead tree | a weeping willow
hat: top hat | cowboy hat | sun hat | witch's hat | party hat | straw hat | baseball cap | woolly hat
hat: chef's hat
boat: fishing boat | sailboat | rowing boat | paper boat | motor boat | canoe | river boat | sail boat
ball: tennis ball | football | beach ball | rugby ball | cricket ball | bouncy ball | disco ball
clock: alarm clock | wall clock | cuckoo clock | digital clock | grandfather clock
lamp: desk lamp | table lamp | oil lamp
table: coffee table | kitchen table | picnic table | dining table
cup: coffee cup | paper cup | tea cup | measuring cup
bag: shopping bag | paper bag | school bag | handbag | plastic bag
shoe: tennis shoe | running shoe | ballet shoe | trainers
bear: polar bear | grizzly bear | brown bear; whale: blue whale | killer whale | sperm whale
shark: tiger shark | hammerhead shark
bird: robin | an owl | sea bird | flying bird | hen; flower: rose | tulips | wild flower | sunflower
fish: goldfish | tropical fish
guitar: electric guitar | bass guitar | acoustic guitar; piano: grand piano; drum: snare drum | bass drum
bell: church bell
key: car key | door key | house key; door: front door | garage door | car door
knife: bread knife | butter knife | pocket knife
bottle: water bottle | wine bottle | baby bottle; glass: wine glass; spoon: soup spoon | wooden spoon
egg: fried egg | easter egg
truck: dump truck | monster truck | pickup truck | fire truck
bus: school bus | london bus | double decker bus; train: steam train | freight train
sandwich: cheese sandwich | ham sandwich; pie: apple pie; pizza: pepperoni pizza
ice cream: vanilla ice cream | chocolate ice cream
house: haunted house | beach house | cottage; castle: medieval castle | fairy castle
bridge: suspension bridge | rope bridge
bicycle: mountain bike | racing bike; airplane: fighter jet | passenger plane
ship: cruise ship | pirate ship; tent: circus tent
turtle: sea turtle; dress: wedding dress; ring: wedding ring | diamond ring; watch: pocket watch
book: comic book | library book
""")
OTHER_THINGS = rows("""
car: car key | car park | car door | car wash | cable car | carpet | car seat | car wheel | a car's wheel
car: car crash
dog: hot dog | dog house | dog bowl | dog collar | prairie dog | dog food | corn dog | dog biscuit
dog: dog lead | a dog's bone
horse: sea horse | seahorse | rocking horse | horse shoe | clothes horse | horse box | horse race | horsefly
lion: sea lion | mountain lion | dandelion | lion tamer; pig: guinea pig | piggy bank | pig sty
bear: teddy bear | gummy bear
fish: jelly fish | starfish | fish tank | fish bowl | fish finger | fishing rod | fish and chips
fly: butterfly | dragon fly | fire fly
apple: pineapple | pine apple | apple tree | apple pie | apple juice | apple core
tree: tree house | family tree | tree trunk
house: light house | green house | house plant | house key; cake: pancake | cake tin | cake shop
cup: cupcake | cupboard | egg cup
cream: ice cream; butter: peanut butter | butter knife; bean: jelly bean; button: belly button
pin: rolling pin | bowling pin
fire: fire engine | fireman | fire alarm | fire station; snow: snowman | snow globe | snow plough
rain: rain coat | rainbow
tooth: toothbrush | tooth brush | tooth fairy; sun: sunflower | sun hat | sun glasses
bird: bird cage | ladybird | bird bath | lady bird
book: book shelf | bookworm | book shop; key: keyboard | key ring | monkey | key hole
door: door bell | door mat | door handle
man: snowman | snow man | gingerbread man; saucer: flying saucer; egg: eggplant | egg timer
bank: piggy bank; ball: ball gown
police car: car | sports car; wedding cake: cake | birthday cake; poodle: dog; rose: flower | tulip
guitar: guitar case | guitar player
coffee: coffee table | coffee pot; train: train station | train driver | train ticket
chair: chair leg | chair lift; cat: cat flap
""")
FORMS = rows("""
swim: swimming | swims | swam | is it swimming | someone swimming; swimming: swim | swims
run: running | ran | runs; running: run
dance: dancing | danced | dances; dancing: dance; sleep: sleeping | slept; jump: jumping | jumped
sing: singing | sang; eat: eating | ate
ski: skiing; skiing: ski; climb: climbing; cry: crying | cries | cried; write: writing | wrote
read: reading; dig: digging | dug
juggle: juggling; juggling: juggle; sneeze: sneezing; dive: diving; knit: knitting; knitting: knit
surf: surfing; throw: throwing | threw
fly a kite: flying kites | flying a kite; boot: wellington boot; referee: ref | it's a referee
to swim: swim | swimming; brush teeth: brushing teeth; walking the dog: walk the dog; rain: raining
kiss: kissing; laugh: laughing
Dr. Who: doctor who | dr who; doctor: dr | Dr.; Mr. Bean: mister bean; Mount Everest: mt everest
St. Bernard: saint bernard
christmas tree: xmas tree; barbecue: bbq; television: TV | t.v.; UFO: u.f.o.; U.S.A.: usa | united states
rock and roll: rock 'n' roll
birthday cake: bday cake; TV remote: television remote; CD: compact disc; fridge magnet: refrigerator magnet
Mrs Claus: missus claus
color: colour | colours; harbour: harbor; neighbor: neighbour; theater: theatre; centre: center
meter: metre; armour: armor; tire: tyres
jewellery: jewelry; aluminium foil: aluminum foil; gray: grey; curb: kerb; plow: plough
snow plow: snow plough; catalog: catalogue
traveler: traveller; license: licence; fertilizer: fertiliser; encyclopedia: encyclopaedia; mold: mould
pajamas: pyjamas; check: cheque
coloring book: colouring book; light saber: light sabre; licorice: liquorice; archeologist: archaeologist
favorite: favourite
bat (animal): bat | a bat | bats | is it a bat; (ice) hockey: hockey | ice hockey; crane [bird]: crane
mouse (computer): mice | computer mouse
sofa/couch: sofa | couch | settee | sofa/couch; lift / elevator: lift | an elevator
fire truck/engine: fire engine | fire truck; AC/DC: acdc
shoe(s): shoe | shoes; cap/hat/beanie: beanie | hat; motorcycle: bike | a motor bike; shirt: tshirt | t-shirt
""")
OTHER_FORMS = rows("""
new: news; box: boxing; boxing: box; train: training; fish: fishing; fishing: fish; saw: see | seeing
see: saw; rose: rise | rising
building: build; bowl: bowling; dove: dive; swim: swimmer | swing | swimming pool; run: runway
paint: painter; bear: bore | born
bat (animal): animal; crane (bird): bird; AC/DC: ac; fire truck/engine: engine; four: for ever; tour: tor
doctor: door; sing: sink
""")

OFFERS = each("""
erm I've got no idea but I'm gonna say X | mine's come out like a sort of wonky X
ooh ooh it's a, um, X isn't it
well I wrote down X dear | it looks like a X to me | a X! it's a X! | X X X | X, I said X | I know, I know, X!
I'm rubbish at this but is it a X | so what I ended up drawing was a X | don't laugh, but mine is a X
Grandma says X | mum, is it a X? | I put X but it's probably wrong | honestly it could only be a X
I reckon that there's a X, love | my drawing looks a bit like a X if you squint | has it got to be a X
a X, because of the pointy bit | it's a X with a hat and a scarf | no idea, X? | I can't draw but it's a X
I was sure it was a X | the only thing I can see is a X | X is my answer | X is what I put
could it not be a X
oh that's easy, X | wild stab in the dark, X | I'm not sure, a X maybe | it's a X, no? | X, sorry
not a bus, a X
it's a X, not a bus | a X rather than a bus | a X, but it's not a bus | I got a very sad looking X
it's a X innit
I have written X on my paper | hang on hang on it's a X | I mean it's a X | yeah no it's a X
a X or something like that
a bus, no wait, a X | bus! no, hang on, X | bus no wait X | a bus, sorry, I mean a X | bus, no, X
bus, actually X
I had bus but changed it to X | I was going to say bus but I'll say X | bus. Scratch that. X
is it a bus? no, a X
a bus or a van, no wait, a X | bus, no wait, van, no wait, X | first I thought bus but now I think it's a X
bus no no no X | a bus, or no, a X | it's a bus hang on no it isn't it's a X | I laughed and then it's a X
bus no X | two wheels, so it's a X | X works for me | a X for a baby | it's a X tonight | X at a guess
a bus, make that a X | it's a bus, oh no, it's a X | X, no wait, bus, no, X | X, no wait, yes
a bus, er, no, a X
""")
NO_OFFERS = each("""
it's definitely not a X | I don't think it's a X | it can't be a X | well it isn't a, um, X
it doesn't look like a X
it's either a X or a bus | I put bus or X | X, bus, van | a X and a bus | is it a X or is it a bus
neither a bus nor a X
not a bus or a X | maybe a X, maybe a bus | a X, no wait, pass | a X, no wait, it's not a X | anything but a X
no way is that a X | X, no, that's wrong | I was going to say X but no | I wish I had a X | pass the X
I got a X for my birthday | we should buy a X | you sound like a X | put the X on | I saw a X yesterday
I wouldn't say X | I didn't put X | who left it on the X
where's my X | can someone let the X out | pass me the X | I need a X | the X is in the way | mind your X
""")
THINGS = ["kite", "castle", "hot dog", "owl", "watch", "police car", "quokka", "palm tree"]


@pytest.mark.parametrize("pairs", [KINDS, FORMS])
def test_a_kind_or_a_form_of_the_answer_counts(pairs):
    assert ruled(pairs, correct=False) == []


@pytest.mark.parametrize("pairs", [OTHER_THINGS, OTHER_FORMS])
def test_another_thing_that_holds_its_name_does_not(pairs):
    assert ruled(pairs, correct=True) == []


def test_the_ruling_is_the_same_inside_a_sentence():
    def framed(pairs):
        return [(answer, f"well dear, mine came out as a {guess}") for answer, guess in pairs]

    assert ruled(framed(KINDS), correct=False) == ruled(framed(OTHER_THINGS), correct=True) == []


def test_an_icons_name_is_no_kind_in_draw_the_line():
    assert match("a taxi", Card("car")).correct
    assert not match("a taxi", Card("car"), lookalikes=True).correct
    assert match("a sports car", Card("car"), lookalikes=True).correct


def test_a_listed_lookalike_is_no_kind():
    ruling = match("a canoe", Card("boat", lookalikes=("canoe",)))
    assert ruling.lookalike and not ruling.correct


@pytest.mark.parametrize("frame", OFFERS)
def test_the_thing_that_is_put_forward(frame):
    for thing in THINGS:
        text = frame.replace("X", thing)
        assert answer_in(text, ["quokka"]) == thing
        assert match(text, Card(thing)).correct and match(text, Card(thing)).said == thing
        assert not match(text, Card("bus")).correct


@pytest.mark.parametrize("frame", NO_OFFERS)
def test_a_denial_a_list_or_a_mention_is_no_answer(frame):
    for thing in THINGS:
        text = frame.replace("X", thing)
        assert answer_in(text, ["quokka"]) is None
        assert not match(text, Card(thing)).correct and not match(text, Card("bus")).correct


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("I think mine's a gazebo", "gazebo"),
        ("is it a wedding?", "wedding"),
        ("a kite, no wait, a wombat", "wombat"),
        ("it's a zorblat, dear", "zorblat"),
        ("mine looks like a car key", "car key"),
        ("is it a cup of tea", "cup of tea"),
        ("hang on, he's still writing", None),
        ("mine's just a mess", None),
        ("well, I don't know", None),
        ("", None),
    ],
)
def test_an_unknown_noun_needs_a_frame(text, thing):
    assert answer_in(text) == thing


def test_a_pass_in_a_sentence():
    assert match("oh I haven't the foggiest, dear", Card("kite")).passed
    assert match("a kite, no wait, I pass", Card("kite")).passed
