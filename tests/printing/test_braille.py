import re
import shutil
import subprocess
from itertools import pairwise

import pytest

from voicehost.core.pad import pad
from voicehost.printing.booklet import booklet_chapter
from voicehost.printing.braille import ALPHABET
from voicehost.printing.pads import labels
from voicehost.printing.parts import GAMES, Section, game_name
from voicehost.printing.sheet import sheet_chapter, topics
from voicehost.storage.decks.deck import built_in

needs_liblouis = pytest.mark.skipif(not shutil.which("lou_translate"), reason="needs liblouis")


def back(lines, grade=2):
    command = ["lou_translate", "--backward", f"en-us-brf.dis,en-ueb-g{grade}.ctb"]
    cells = "".join(f"{line}\n" for line in lines).replace("\\", "\\\\")
    return (
        subprocess.run(command, input=cells, capture_output=True, check=True, encoding="utf-8")
        .stdout.replace("’", "'")
        .splitlines()
    )  # braille has one apostrophe


def pages(path, cells=32, height=27):
    """Checks the form of a BRF, and gives each page's lines."""
    *found, end = [page.split("\r\n")[:-1] for page in path.read_bytes().decode("ascii").split("\f")]
    assert end == []
    for lines in found:
        assert 1 < len(lines) <= height
        assert all(len(line) <= cells and set(line) <= set(ALPHABET) for line in lines)
    return found


def paragraphs(found):
    text = "\n".join(line for page in found for line in page[1:] if line)
    return re.sub(r'"\n  ', "", text).replace("\n  ", " ").splitlines()


def source(chapter):
    return [text for entry in chapter.entries for text in entry]


def straight(texts):
    """Braille does not tell curly quotation marks from straight ones."""
    return [re.sub("[“”]", '"', text).replace("’", "'") for text in texts]


@needs_liblouis
@pytest.mark.parametrize("grade", [1, 2])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_booklet_translates_back_to_its_source(printed, game, grade):
    deck = built_in(game)
    found = pages(
        printed("booklet", "--braille", "--game", game, *(["--uncontracted"] if grade == 1 else []))
    )
    texts = back(paragraphs(found), grade)
    assert texts == source(booklet_chapter(Section(game, deck)))
    entries = [text.split(". ")[:2] for text in texts if text[0].isdigit()]
    assert entries == [
        [str(card.number), card.answer] for card in sorted(deck.cards, key=lambda card: card.number)
    ]
    assert f"Edition {deck.edition}" in texts
    last = 0
    for number, (head, page) in enumerate(
        zip(back((page[0] for page in found), grade), found, strict=True), 1
    ):
        span, name, folio = re.fullmatch(r"([\d-]*) ?(.*?) +(\d+)", head).groups()
        assert (name, folio) == (game_name(game), str(number))
        assert span or number == 1
        if span:
            starts = [row.split()[0] for above, row in pairwise(page[1:]) if not above and row[:1] == "#"]
            ends = [int(end) for end in span.split("-")]
            if starts:
                last = int(starts[-1][1:-1].translate(str.maketrans("JABCDEFGHI", "0123456789")))
            assert ends[-1] == last and ends[0] in (last - len(starts), last - len(starts) + 1)


@needs_liblouis
def test_an_entry_tells_its_picture(printed):
    deck = '[[cards]]\nanswer = "ball"\npicture.skin = ["circle 50 50 30"]'
    *_, entry, gist, step = back(paragraphs(pages(printed("booklet", "--braille", deck=deck))))
    assert (entry, gist, step) == ("1. ball. Drawing card.", "A big circle.", "Skin: a big circle.")


@needs_liblouis
@pytest.mark.parametrize(("paper", "cells", "height"), [("a4", 30, 27), ("letter", 32, 25), ("wide", 40, 25)])
def test_braille_fits_and_fills_its_paper(printed, paper, cells, height):
    found = pages(printed("pads", "--braille", "--paper", paper), cells, height)
    assert (max(map(len, found)), len(found[0][0])) == (height, cells)


def test_wide_paper_is_for_braille_only(printed):
    assert "is for --braille" in printed("pads", "--paper", "wide")


@needs_liblouis
def test_the_sheet_translates_back_to_its_source(printed):
    texts = back(paragraphs(pages(printed("sheet", "--braille"))))
    assert straight(texts) == straight(source(sheet_chapter(topics(GAMES, "referee", by_ear=True))))
    assert any("Describe my drawing" in text for text in texts)


@needs_liblouis
def test_the_pad_translates_back_as_a_grid_a_list_and_a_key(printed):
    found = pages(printed("pads", "--braille", "--paper", "wide"), 40)
    names = {text[:3]: text[5:].partition(",")[0] for text in back(paragraphs(found[6:]), 1)}
    assert names == {label: name for name, label in labels().items()} and len(names) == 49
    for page, grid, listing in zip(pad().pages, found[0:6:2], found[1:6:2], strict=True):
        header, *rows = (row.split() for row in back(filter(None, grid[1:]), 1))
        assert header == list("abcdefg")
        assert [[names[label] for label in row[1:]] for row in rows] == [
            [i.name for i in row] for row in page.rows
        ]
        assert back(paragraphs([listing]))[6].endswith(f"G {page.rows[6][6].name}.")


@needs_liblouis
@pytest.mark.parametrize(
    "answer", ["<b>cat</b>", "=1+1", r"a\x0041\n", "[[slnc 500]]", "café piñata", "z" * 90]
)
def test_a_card_stays_text(printed, answer):
    path = printed("booklet", "--braille", "--game", "draw-the-line", deck=answer)
    assert back(paragraphs(pages(path)))[-1] == f"1. {answer}"


@needs_liblouis
@pytest.mark.parametrize("answer", ["猫", "cat 🙂"])
def test_a_letter_without_a_sign_is_refused(printed, answer):
    assert f'no sign for some of "1. {answer}' in printed("booklet", "--braille", deck=answer)


@pytest.mark.parametrize("form", ["--braille", "--tactile"])
def test_without_liblouis_the_message_says_how_to_get_it(printed, monkeypatch, tmp_path, form):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "install liblouis-bin" in printed("pads", form)
    assert not list(tmp_path.iterdir())


@needs_liblouis
def test_liblouis_without_its_tables_is_reported(printed, monkeypatch, tmp_path):
    (tmp_path / "en-ueb-g1.ctb").write_text("not a table")
    monkeypatch.setenv("LOUIS_TABLEPATH", str(tmp_path))
    assert "could not translate" in printed("pads", "--braille")
