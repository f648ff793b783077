import dataclasses
import io
import itertools
import json
import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import trials
from voicehost.core.card import Card, Kind, Side
from voicehost.core.picture import Part, Shape
from voicehost.core.problem import Problem
from voicehost.storage.decks.deck import MOST_BYTES, MOST_CARDS, built_in, read_deck

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1"
SEASIDE = (
    Card(
        "sailboat",
        Kind.DRAWING,
        "Transport, on water",
        ("sailing boat", "yacht"),
        ("ship",),
        Side.PINK,
        number=1,
    ),
    Card("café", Kind.WORD, 'A place that says "open"', side=Side.BLUE, number=3),
    Card("lighthouse", Kind.SPEED, number=4),
    Card("anchor", number=2),
)


@pytest.fixture
def read(tmp_path):
    def read(text, name="deck.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return read_deck(tmp_path / name)

    return read


# Decks and printed booklets outlive releases: never change these files, their numbers or their editions.
@pytest.mark.parametrize("name", ["deck.csv", "deck.xlsx"])
def test_a_format_1_spreadsheet_opens(name):
    deck = read_deck(FORMAT_1 / name)
    assert (deck.cards, deck.edition) == (SEASIDE, 6463)


def test_a_format_1_word_list_opens():
    deck = read_deck(FORMAT_1 / "deck.txt")
    assert deck.cards == tuple(Card(card.answer, number=card.number) for card in SEASIDE)
    assert deck.edition == 5441


def test_a_format_1_toml_deck_opens():
    deck = read_deck(FORMAT_1 / "deck.toml")
    sailboat, *others = deck.cards
    assert (deck.name, deck.edition) == ("Seaside", 1480)
    assert (dataclasses.replace(sailboat, picture=(), path=()), *others) == SEASIDE
    assert sailboat.path == (((0, 4), (6, 4), (5, 6), (1, 6), (0, 4)), ((3, 4), (3, 0), (6, 3), (3, 3)))
    assert [part.name for part in sailboat.picture] == ["hull", "mast", "sail"]
    assert sailboat.picture[1] == Part("mast", (Shape("line", (50, 72, 50, 10)),))


@pytest.mark.parametrize("game", ["listen-up", "draw-the-line"])
def test_booklet_numbers_tell_nothing_to_someone_who_knows_the_order(game):
    cards = built_in(game).cards
    assert sorted(card.number for card in cards) == list(range(1, len(cards) + 1))
    for order in (cards, sorted(cards, key=lambda card: card.answer)):
        rises = sum(a.number < b.number for a, b in itertools.pairwise(order))
        assert 0.35 < rises / len(cards) < 0.65


def test_a_repeated_word_has_a_number_of_its_own(read):
    assert {card.number for card in read("cat\ncat\ndog\n", "deck.txt").cards} == {1, 2, 3}


def test_the_edition_is_the_same_in_every_form_and_order(read):
    decks = [
        read('[[cards]]\nanswer = "cat"\nhint = "Pet"\n[[cards]]\nanswer = "moon"\nside = "pink"\n'),
        read("answer,synonyms\nmoon,luna\ncat,kitten\n", "other.csv"),
        read("moon\ncat\n", "words.txt"),
    ]
    assert len({deck.edition for deck in decks}) == 1
    assert len({frozenset((card.answer, card.number) for card in deck.cards) for deck in decks}) == 1


@pytest.mark.parametrize(
    "change",
    [
        "s'",
        "'\nkind = 'word'",
        "'\npath = ['A1 B2']",
        "'\npicture.body = ['dot 5 5']",
        "'\n[[cards]]\nanswer = 'dog'",
    ],
)
def test_the_edition_changes_with_a_booklet_entry(read, change):
    before, after = (read(f"[[cards]]\nanswer = 'cat{end}").edition for end in ("'", change))
    assert before != after
    assert 1000 <= after <= 9999


def test_toml_is_known_by_its_contents_too(read):
    assert read('[[cards]]\nanswer = "cat"\n', "deck.txt").cards == (Card("cat", number=1),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\nfuture = true", "deck format 2.*update voicehost"),
        ("format = true", "not a version"),
        ("format = 0x" + "f" * 9000, "not a version"),
        ("format = 1", "no cards"),
        ("[[card]]\nanswer = 'cat'", '"card" at its top'),
        ("cards = ['cat']", r"\[\[cards\]\]"),
        ("name = 3", "name that is not text"),
        ("[[cards]]\nanswer = cat", "line 2"),
        ("a = " + "[" * 9000, "nested too deeply"),
        ("a." * 900_000 + "a = 1", "nested too deeply"),
        ("[[cards]]\nanswer = 'cat'\n[[cards]]\nhint = 'Pet'", "card 2: the answer is empty"),
        ("[[cards]]\nanswer = 7", "answer must be text"),
        ("[[cards]]\nanswer = '?!'", "no letters"),
        ("[[cards]]\nanswer = 'cat'\nsynonym = ['kitten']", 'no "synonym"'),
        ("[[cards]]\nanswer = 'cat'\nside = 'green'", "pink or blue"),
        ("[[cards]]\nanswer = 'cat'\npath = ['A1 H8']", "A1 to G7"),
        ("[[cards]]\nanswer = 'cat'\npicture = 'cat.png'", "named parts"),
        ("[[cards]]\nanswer = 'cat'\npicture.ear = ['blob 1 2']", "card 1: .*blob"),
        ('[[cards]]\nanswer = "\\u001b[2Jcat"', "control character"),
        ("[[cards]]\nanswer = '" + "a" * 201 + "'", "over 200 characters"),
    ],
    ids=lambda text: text[:40],
)
def test_a_faulty_toml_deck_is_refused_with_the_cause(read, text, message):
    with pytest.raises(Problem, match=message):
        read(text)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(Problem, match="no deck at"):
        read_deck(tmp_path / "none.csv")
    with pytest.raises(Problem, match="is a folder"):
        read_deck(tmp_path)
    with pytest.raises(Problem, match="cannot be read"):
        read_deck(tmp_path / ("x" * 999))


@pytest.mark.parametrize(
    ("entry", "name"), [("w{}\n", "deck.txt"), ("[[cards]]\nanswer = 'w{}'\n", "deck.toml")]
)
@pytest.mark.sampled
def test_the_limit_on_cards(read, entry, name):
    text = "".join(map(entry.format, range(MOST_CARDS)))
    assert len(read(text, name).cards) == 20_000
    with pytest.raises(Problem, match="more than 20,000 cards"):
        read(text + entry.format("x"), name)


def test_the_limit_on_size(read):
    with pytest.raises(Problem, match="over 5 MB"):
        read("cat".ljust(MOST_BYTES + 1), "deck.txt")


def legal_or_refused(folder, name, data):
    (folder / name).write_bytes(data)
    try:
        deck = read_deck(folder / name)
    except Problem as problem:
        assert "\n" not in str(problem) and "\x1b" not in str(problem)
        return
    assert 1000 <= deck.edition <= 9999
    assert sorted(card.number for card in deck.cards) == list(range(1, len(deck.cards) + 1))
    for card in deck.cards:
        assert any(map(str.isalnum, card.answer)) and card.kind in Kind
        for text in (card.answer, card.hint, *card.synonyms, *card.lookalikes):
            assert text == " ".join(text.split())
            assert not {"Cc", "Cs"} & set(map(unicodedata.category, text))
        assert all(0 <= index < 7 for line in card.path for cell in line for index in cell)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("decks")


names = st.sampled_from(["deck.toml", "deck.csv", "deck.txt", "deck.xlsx"])
starts = st.sampled_from(
    [b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\0\0\xfe\xff", b"PK\x03\x04", b"answer,hint\n"]
)
pieces = st.sampled_from(["answer", "word", "kind", "hint", "cat", "# ", "sep=", "1. ", *',;\t|"\n\r :é'])
values = st.recursive(
    st.one_of(
        st.text(),
        st.integers(),
        st.booleans(),
        st.sampled_from(["cat", "word", "pink", "A1 G7", "circle 50 50 9", "circle nan 1e999 0", "line 1"]),
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)
fields = st.sampled_from(["answer", "kind", "hint", "synonyms", "lookalikes", "side", "path", "picture"])


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


@settings(max_examples=trials(300))
@given(names, starts, st.binary())
def test_any_bytes(folder, name, start, data):
    legal_or_refused(folder, name, start + data)


@settings(max_examples=trials(500))
@given(st.lists(pieces | st.text(max_size=3), max_size=30), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_any_table(folder, parts, encoding):
    legal_or_refused(folder, "deck.csv", "".join(parts).encode(encoding, "replace"))


@settings(max_examples=trials(300))
@given(st.lists(st.dictionaries(fields, values, max_size=2), max_size=2), st.just(1) | values)
def test_any_toml(folder, entries, version):
    cards = [{"answer": "cat"} | entry for entry in entries]
    legal_or_refused(folder, "deck.toml", f"format = {toml(version)}\ncards = {toml(cards)}".encode())


@settings(max_examples=trials(200))
@given(names, st.integers(0, 9999), st.integers(0, 20), st.binary(max_size=4))
def test_any_damage_to_a_good_file(folder, name, place, cut, put):
    data = (FORMAT_1 / name).read_bytes()
    place %= len(data)
    legal_or_refused(folder, name, data[:place] + put + data[place + cut :])


@given(
    st.integers(0, 9999), st.integers(0, 9), st.sampled_from([b"", b"9", b"999999999", b"-", b"<", b"ZZZ"])
)
def test_any_damage_inside_a_workbook(folder, place, cut, put):
    packed = io.BytesIO()
    with zipfile.ZipFile(FORMAT_1 / "deck.xlsx") as good, zipfile.ZipFile(packed, "w") as damaged:
        for member in good.namelist():
            data = good.read(member)
            if "sheet1" in member:
                place %= len(data)
                data = data[:place] + put + data[place + cut :]
            damaged.writestr(member, data)
    legal_or_refused(folder, "deck.xlsx", packed.getvalue())
