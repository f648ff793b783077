"""Decks as people really save them."""

import csv
import dataclasses
import datetime
import io
import itertools
import unicodedata
import zipfile

import openpyxl
import pytest

from voicehost.core.card import Card, Kind
from voicehost.core.problem import Problem
from voicehost.storage.decks.deck import read_deck, read_with_notes

ROWS = [
    ["answer", "kind", "hint", "synonyms", "lookalikes"],
    ["sailboat", "drawing", "Wind; water, waves", "sailing boat|yacht", "ship"],
    ["café", "word", 'It’s got a sign: "open"', "coffee shop", ""],
    ["piñata", "speed", "", "", "donkey|horse"],
]
CARDS = [
    Card("sailboat", Kind.DRAWING, "Wind; water, waves", ("sailing boat", "yacht"), ("ship",)),
    Card("café", Kind.WORD, 'It’s got a sign: "open"', ("coffee shop",)),
    Card("piñata", Kind.SPEED, "", (), ("donkey", "horse")),
]
HEADER, *BODY = ROWS


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def edited(data, old, new):
    """The workbook with a change to its sheet that openpyxl would not write."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as before,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as after,
    ):
        assert any(old in before.read(name) for name in before.namelist())
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "deck.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        deck, notes = read_with_notes(tmp_path / "deck.csv")
        return [dataclasses.replace(card, number=0) for card in deck.cards], notes

    return read


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_separators_line_ends_and_encodings(read, delimiter, end, encoding):
    assert read(table(delimiter=delimiter, lineterminator=end).encode(encoding)) == (CARDS, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("words", [["“x”", "“y”", "Zoë"], ["€5", "jalapeño", "ice-cream"], ["a", "b"]])
def test_a_few_odd_words_are_not_taken_for_another_encoding(read, words, encoding):
    assert read("\r\n".join([*words, ""]).encode(encoding))[0] == [Card(word) for word in words]


LAYOUTS = {
    "header case and spacing": [[" Answer", "KIND ", "Hint:", "Synonym(s)", "Look-alikes"], *BODY],
    "word and clue": [["Word", "Kind", "Clue", "Synonyms", "Look alikes"], *BODY],
    "columns in another order": [row[::-1] for row in ROWS],
    "empty rows": [[], [""] * 5, HEADER, [], BODY[0], [" "] * 5, *BODY[1:], []],
    "empty margins": [["", *row, "", ""] for row in ROWS],
    "a margin of row numbers": [[str(index or ""), *row] for index, row in enumerate(ROWS)],
    "short rows": [*ROWS[:2], ROWS[2][:4], ROWS[3]],
    "padding": [[f" {cell}\xa0".replace("|", " | ") for cell in row] for row in ROWS],
    "kinds in capitals": [[row[0], row[1].upper(), *row[2:]] for row in ROWS],
    "accents as two characters": [[unicodedata.normalize("NFD", cell) for cell in row] for row in ROWS],
    "pasted from a page": [[f"\u200b{cell}" if cell else "" for cell in row] for row in ROWS],
    "line breaks in cells": [[cell.replace("|", "\n").replace("; ", ";\n") for cell in row] for row in ROWS],
}


@pytest.mark.parametrize("save", [table, lambda rows: workbook(Cards=rows)], ids=["csv", "xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, save, layout):
    assert read(save(LAYOUTS[layout])) == (CARDS, [])


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + table(delimiter=";"),
        table(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
        table().rstrip(),
        table(lineterminator="\r\r\n") + "\x1a",
    ],
)
def test_quirks_of_csv(read, text):
    assert read(text) == (CARDS, [])


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (
            "Our deck, for Sunday\n\n" + table(delimiter=";"),
            'row 1: "Our deck, for Sunday" is above the header',
        ),
        (table([["Answers", "", ""], *ROWS]), 'row 1: "Answers" is above the header'),
        (workbook(Cards=[["Party"], [], *ROWS]), 'row 1: "Party" is above the header'),
        (table([*ROWS[:2], HEADER, *ROWS[2:]]), 'row 3: "answer" is a heading'),
        (table([*ROWS, ["# more to come"]]), 'row 5: "# more to come" is a heading or a comment'),
        (table([[*HEADER, "Author"], *([*row, "Ada"] for row in BODY)]), 'the column "Author" is not used'),
        (table().replace("donkey|horse", '"donkey, horse"'), 'row 4: "donkey, horse" is read as a list'),
        (workbook(Notes=[["Print on card"]], Cards=ROWS, Empty=[]), 'the sheet "Notes" is not used'),
    ],
    ids=lambda value: "" if len(value) > 70 else value,
)
def test_whatever_is_left_out_is_told(read, data, note):
    cards, (told,) = read(data)
    assert cards == CARDS
    assert note in told


@pytest.mark.parametrize(
    "data",
    [
        "cat\nice cream\ncafé\n",
        "\n  cat \r\n\r\nice  cream\r\ncafé".encode("utf-16"),
        "cat,\nice cream,\ncafé,\n",
        "- cat\n- ice cream\n- café\n",
        "1. cat\n2. ice cream\n3. café\n",
        "Words\ncat\nice cream\ncafé\n",
        "Our own deck\nanswer\ncat\nice cream\ncafé\n",
        "Pets:\ncat\n# and now food\nice cream\ncafé\n",
        workbook(Cards=[["cat"], ["ice cream"], ["café"]]),
        "cat,ice cream, café",
        "Ours:\ncat; ice cream; café;\n",
        workbook(Cards=[["cat", "ice cream", "café"]]),
        '[\n "cat",\n "ice cream",\n "caf\\u00e9"\n]',
        '{"language": "en", "pets": ["cat"], "food": ["ice cream", "café"]}',
        '[{"Word": "cat", "level": 1}, {"word": "ice cream"}, {"answer": "café", "hint": null}]',
        "Word,Level\ncat,1\nice cream,2\ncafé,3\n",
        "Our deck\nId;Word;Group\n1;cat;Pet\n2;ice cream;Food\n3;café;Place\n",
        "\uf0b7\tcat\no\tice cream\n·\tcafé\n",
        "a)\tcat\nii.\tice cream\n(3)\tcafé\n",
        "## Ours\n* [\xa0] cat\n[X] ice cream\n☐café\n",
        "Words\n•\tcat\n•\tice cream\n•\tcafé\n",
        "1 cat\n2 ice cream\n3 café\n",
        "0,cat\n1,ice cream\n2,café\n",
        "1.cat\n2.ice cream\n3.café\n",
    ],
    ids=itertools.count(),
)
def test_plain_lists(read, data):
    assert read(data)[0] == [Card("cat"), Card("ice cream"), Card("café")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("101 Dalmatians\ncat", ["101 Dalmatians", "cat"]),
        ("1 cat\n2 101 Dalmatians\n3 dog\n7 dwarfs", ["cat", "101 Dalmatians", "dog", "7 dwarfs"]),
        ("3 pigs\n4 leaf clover\n5 rings", ["3 pigs", "4 leaf clover", "5 rings"]),
        ("1 way street\n2 peas\ncat", ["1 way street", "2 peas", "cat"]),
        ("1\n2\n3\n3.5 inch disk", ["1", "2", "3", "3.5 inch disk"]),
        ("cat, word, answer, hint", ["cat", "word", "answer", "hint"]),
        (",".join(f"cat{n}" for n in range(500)), [f"cat{n}" for n in range(500)]),
    ],
    ids=itertools.count(),
)
def test_what_belongs_to_an_answer_stays(read, text, words):
    assert [card.answer for card in read(text)[0]] == words


def test_a_list_keeps_words_that_look_like_something_else(read):
    words = ["cat", "word", "hint", "NA", "null", "007", "<b>bold</b>", "=1+1", "[[slnc 500]]", "{0}", "a|b"]
    assert read("\n".join(words)) == ([Card(word) for word in words], [])


def test_a_semicolon_under_a_lone_header_is_text_unless_most_rows_have_one(read):
    assert read("answer\n&amp;\ncat\n")[0] == [Card("&amp;"), Card("cat")]
    with pytest.raises(Problem, match="row 2"):
        read("answer\ncat;Pet\ndog;Pet\n")


def test_a_first_line_set_apart_is_played_and_queried(read):
    cards, (note,) = read("Animals\n\ncat\ndog\n")
    assert len(cards) == 3 and "If it is a title" in note


def test_numbers_and_formulas_in_a_workbook(read):
    data = workbook(Cards=[["answer"], [747], ["=LOWER(B1)"], ["=1+1"]])
    cards, (note,) = read(
        edited(data, b'"A3"><f>LOWER(B1)</f><v />', b'"A3" t="str"><f>LOWER(B1)</f><v>cat</v>')
    )
    assert [card.answer for card in cards] == ["747", "cat", "=1+1"]
    assert "row 4" in note


def test_a_workbook_that_understates_its_size_loses_no_rows(read):
    assert read(edited(workbook(Cards=ROWS), b'ref="A1:E4"', b'ref="A1"')) == (CARDS, [])


REFUSED = {
    "row 3: the answer is empty": "answer,hint\ncat,Pet\n,Sky\n",
    'row 2: "small" is in a column with no heading': "answer,hint\ncat,Furry, small\n",
    'row 2: "Pet" is not a kind': "answer,kind\ncat,Pet\n",
    "row 1: two columns are both the hint": "answer,hint,Hint\ncat,a,b\n",
    'row 1: the column "synonims" looks like synonyms': "answer,synonims\ncat,kitten\n",
    "row 1: the header has no answer column": "thing,hint\ncat,Pet\n",
    'row 1: "cat" is followed by "word"': "cat,word,Pet\ndog,word,Pet\n",
    'row 2: "salt" is followed by "pepper"': "cat\nsalt, pepper\n",
    'row 1: "cat" could be a card or a title': "cat\nanswer\ndog\n",
    'row 1: "dog" could be a card or a title': "dog,word\nanswer,kind\ncat,word\n",
    "row 3: a quotation mark": 'answer,hint\ncat,Pet\ndog,"Pet\nmoon,Sky\n',
    "row 2: a quotation mark": 'answer,hint\ncat,"Pet\nruler,Twelve"\n',
    "row 1: a quotation mark": '"cat\ndog"\nmoon\n',
    "row 2: a cell is far too long": "answer\n" + "a" * 200_000,
    "row 2: a cell holds the spreadsheet error #NAME": "answer,hint\ncat,#NAME?\n",
    'row 2: the accents in "cafÃ©"': "cat\ncafÃ©\n",
    'row 5: the accents in "cafÃ©"': "a\nb\nc\nd\ncafé\n".encode() + "piñata".encode("cp1252"),
    "row 2: the spreadsheet has turned a cell into a date": workbook(
        A=[["answer"], [datetime.date(2020, 1, 2)]]
    ),
    'the sheets "A" and "B"': workbook(A=ROWS, B=ROWS),
    "damaged": workbook(A=ROWS)[:2000],
    "unpacks to over 25 MB": edited(workbook(A=ROWS), b"<sheetData>", b"<sheetData>" + b" " * 26_000_000),
    "far more rows": "# note\n" * 60_000 + "cat",
    "or columns": "answer" + ",x" * 300,
    "than a deck needs": edited(workbook(A=ROWS), b'<row r="4"', b'<row r="999999999"'),
    "not a kind of file": b"\xd0\xcf\x11\xe0 an old Excel file",
    "holds a deck": "<html>cat",
    "not valid JSON: Expecting ',' delimiter: line 2": '["cat"\n"dog"]',
    "card 2: the answer must be text": '["cat", ["dog"]]',
    "has no cards": "Word,Category\n",
    "no cards": "answer,hint\n",
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_is_ambiguous_is_refused_with_its_row_and_cause(read, message):
    with pytest.raises(Problem, match=message):
        read(REFUSED[message])


@pytest.mark.parametrize(
    "text",
    [
        '```json\n["word", "kite", "rocket"]\n```\n',
        "```\nanswer\nword\nkite\nrocket\n```\n",
        "1. word, 2. kite, 3. rocket",
    ],
)
def test_a_list_as_it_is_copied_from_a_chat(tmp_path, text):
    (tmp_path / "list.txt").write_text(text)
    assert [card.answer for card in read_deck(tmp_path / "list.txt").cards] == ["word", "kite", "rocket"]


@pytest.mark.parametrize("text", ["['kite', 'rocket']", '// ours\n["kite"]', "[kite, rocket]"])
def test_what_is_nearly_json_is_not_read_as_words_with_brackets(tmp_path, text):
    (tmp_path / "list.json").write_text(text)
    with pytest.raises(Problem) as problem:
        read_deck(tmp_path / "list.json")
    assert problem.value.key == "deck.bad_json"
