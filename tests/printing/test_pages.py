"""Pages are read back with poppler, which shares no code with what wrote them."""

import dataclasses
import io
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import reportlab
from PIL import Image, ImageFilter

from voicehost.cli import main
from voicehost.core.grammar import toml
from voicehost.core.inputs import typed
from voicehost.core.meanings import Expect
from voicehost.core.pad import pad
from voicehost.language.descriptions.referee import notice
from voicehost.language.understanding.intents import parse
from voicehost.printing import fonts
from voicehost.printing.job import FORMS
from voicehost.printing.parts import GAMES
from voicehost.printing.sheet import topics
from voicehost.storage.decks.deck import built_in
from voicehost.storage.settings import Settings

SEASIDE = (Path(__file__).parent.parent / "fixtures" / "format-1" / "deck.toml").read_text("utf-8")
WORD = re.compile(r'<word xMin="([\d.-]+)" yMin="([\d.-]+)" xMax="([\d.-]+)" yMax="([\d.-]+)">([^<]*)')
PRINT = [(what, form) for what, forms in FORMS.items() for form in forms if form in ("plain", "large")]


def poppler(program, *arguments):
    if not shutil.which(program):
        pytest.skip("reading pages back needs poppler-utils")
    return subprocess.run([program, *map(str, arguments)], capture_output=True, check=True).stdout


def pages(path):
    return [
        " ".join(page.split()) for page in poppler("pdftotext", "-raw", path, "-").decode().split("\f")[:-1]
    ]


def placed(path):
    """Each page's size, and its words with their boxes."""
    for page in poppler("pdftotext", "-bbox", path, "-").decode().split("<page ")[1:]:
        size = tuple(round(float(number)) for number in re.findall(r"[\d.]+", page)[:2])
        yield size, [(*map(float, box), word) for *box, word in WORD.findall(page)]


def test_plain_print_pads_says_what_it_wrote(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for place, paper in (("en_US.UTF-8", "Letter"), ("en_GB.UTF-8", "A4")):
        monkeypatch.setenv("LC_ALL", place)
        assert main(["print", "pads"]) == 0
        assert capsys.readouterr().out == f"Wrote pads.pdf: 3 pages of {paper}.\n"
    assert [path.name for path in tmp_path.iterdir()] == ["pads.pdf"]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize(("what", "form"), PRINT)
@pytest.mark.sampled
def test_words_stay_on_the_paper_and_off_each_other(printed, what, form, paper, size):
    path = printed(what, "--paper", paper, *(["--large"] if form == "large" else []))
    for (width, height), words in placed(path):
        assert tuple(sorted((width, height))) == size
        left, top, right, bottom = np.array([word[:4] for word in words]).T
        assert min(left.min(), top.min(), width - right.max(), height - bottom.max()) > 25
        across = np.minimum.outer(right, right) - np.maximum.outer(left, left)
        down = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
        assert ((across > 0.5) & (down > 0.5)).sum() == len(words)
        if form == "large":
            assert (bottom - top).min() >= (12.5 if what == "pads" else 17.5)


@pytest.mark.parametrize("game", GAMES)
def test_the_booklet_has_every_entry_in_order_and_its_edition_on_every_page(printed, game):
    deck, texts = built_in(game), pages(printed("booklet", "--game", game))
    assert all(f"Edition {deck.edition}" in text for text in texts)
    spans = [re.search(r"Numbers (\d+)-(\d+)", text).groups() for text in texts]
    assert [n for first, last in spans for n in range(int(first), int(last) + 1)] == list(
        range(1, len(deck.cards) + 1)
    )
    answers = {str(card.number): card.answer for card in deck.cards}
    assert all(f"{n} {answers[n]}" in text for span, text in zip(spans, texts, strict=True) for n in span)
    rest = " ".join(texts)
    for card in sorted(deck.cards, key=lambda card: card.number):
        kind = f" {card.kind.title()} card" if game == "listen-up" else ""
        _, found, rest = rest.partition(f" {card.number} {card.answer}{kind}")
        assert found, card.answer


def test_a_deck_with_paths_is_laid_out_for_draw_the_line(printed):
    (text,) = pages(printed("booklet", deck=SEASIDE))
    assert "1 sailboat Join A5 G5 F7 B7 A5. New line: D5 D1 G4 D4. 2 anchor" in text


def test_a_pink_and_a_blue_entry_share_a_card(printed):
    deck = "answer,side\nlone,\nrose,pink\nsky,blue\nplum,pink\n"
    ((_, words),) = placed(printed("cards", deck=deck))
    rows = {word: round(top) for _, top, _, _, word in words}
    assert rows["lone"] < rows["rose"] == rows["sky"] < rows["plum"]


def test_each_icon_is_under_its_letter_and_beside_its_number(printed):
    path = printed("pads")
    for page, (_, words), text in zip(pad().pages, placed(path), pages(path), strict=True):
        at = {word: ((left + right) / 2, top) for left, top, right, _, word in words[::-1]}
        numbers = {word: top for _, top, right, _, word in words if right < 50}
        for row, icons in enumerate(page.rows, 1):
            for letter, icon in zip("ABCDEFG", icons, strict=True):
                x, y = at[icon.name.split()[0]]
                assert abs(x - at[letter][0]) < 30 and abs(y - numbers[str(row)]) < 30
                assert f"{icon.name} {icon.noises[0]}" in text


@pytest.mark.parametrize("what", ["booklet", "cards"])
def test_a_card_stays_text(printed, what):
    answers = ["<b>cat</b>", "=1+1", "&amp; {0}", "a) Tj (\\n", "[[slnc 5]]", "café piñata"]
    text = " ".join(pages(printed(what, deck="\n".join(["answer", *answers]))))
    assert [answer for answer in answers if answer not in text] == []


def test_long_words_shrink_or_are_refused_but_are_never_cut(printed):
    answer = "W" * 200
    assert answer in "".join(pages(printed("cards", deck=answer))).replace(" ", "")
    assert answer in "".join(pages(printed("booklet", deck=answer))).replace(" ", "")
    deck = f"answer,hint,side\n{answer},{'WWW ' * 500},pink"
    assert "too much on the card" in printed("cards", deck=deck)


def test_another_alphabet_uses_a_font_of_the_system(printed):
    if "dejavusans.ttf" not in fonts._installed():
        pytest.skip("needs the DejaVu fonts")
    assert "кошка" in pages(printed("cards", deck="кошка"))[0]


def test_letters_that_cannot_be_printed_are_refused(printed, monkeypatch):
    monkeypatch.setattr(fonts, "_installed", dict)
    assert 'No font here has every letter of "猫 cat"' in printed("cards", deck="猫 cat")
    assert "right to left" in printed("booklet", deck="חתול")
    assert "letters join" in printed("booklet", deck="कमल")


def test_a_font_of_ones_own(printed):
    italic = Path(reportlab.__file__).parent / "fonts" / "VeraIt.ttf"
    assert b"Oblique" in poppler("pdffonts", printed("sheet", "--font", str(italic)))
    assert "cannot be read as a font" in printed("sheet", "--font", __file__)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cards --braille", "use it with booklet, pads or sheet"),
        ("booklet --tactile", "use it with pads or pictures"),
        ("pads --deck ours.csv", "leave out --deck"),
        ("pictures --deck ours.csv", "no pictures"),
        ("cards --deck ours.csv -o ours.csv", "end it with .pdf"),
        ("cards --deck none.csv", "no deck at"),
        ("sheet -o ours.csv/sheet.pdf", "cannot be written"),
    ],
)
def test_a_refusal_writes_nothing(printed, tmp_path, arguments, message):
    (tmp_path / "ours.csv").write_text("cat")
    assert message in printed(*arguments.split())
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"ours.csv": "cat"}


@pytest.mark.skipif(not shutil.which("lou_translate"), reason="needs liblouis")
def test_a_tactile_picture_has_a_bold_outline_and_braille_of_true_size(printed):
    deck = '[[cards]]\nanswer = "cab"\npicture.top = ["line 0 50 100 50"]'
    image = poppler("pdftoppm", "-gray", "-r", 254, printed("pictures", "--tactile", deck=deck))
    black = np.array(Image.open(io.BytesIO(image))) < 128  # ten pixels to a millimetre
    assert black[500:, 1000].sum() >= 15

    def dots(cell):
        at = [(137 + 25 * (dot % 3), 137 + 61 * cell + 25 * (dot // 3)) for dot in range(6)]
        return "".join(str(dot) for dot, point in enumerate(at, 1) if black[point])

    assert list(map(dots, range(7))) == ["3456", "1", "256", "", "14", "1", "12"]  # 1. cab


@pytest.mark.skipif(not shutil.which("lou_translate"), reason="needs liblouis")
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_swell_pad_is_a_square_grid_of_anchor_dots(printed, paper):
    image = poppler("pdftoppm", "-gray", "-r", 127, "-l", 1, printed("pads", "--tactile", "--paper", paper))
    # Five pixels to a millimetre. Only an anchor is black over three millimetres square.
    solid = np.array(Image.open(io.BytesIO(image)).filter(ImageFilter.MaxFilter(15))) < 128
    across, down = (np.flatnonzero(np.diff(solid.any(axis).astype(int)) == 1) for axis in (0, 1))
    assert len(across) == len(down) == 7
    assert solid[np.ix_(down + 5, across + 5)].all()
    pitches = np.diff([across, down])
    assert pitches.min() >= 115 and np.ptp(pitches) <= 2


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_sheet_is_one_page_or_in_large_print_one_a_topic(printed, paper):
    (text,) = pages(printed("sheet", "--paper", paper))
    assert all(say in text for topic in topics(GAMES, "referee") for say, _ in topic.rows)
    assert len(pages(printed("sheet", "--large", "--paper", paper))) == 5
    assert "Sketcher" not in pages(printed("sheet", "--game", "listen-up"))[0]


def test_the_sheet_shows_the_tables_own_wake_word(printed, home):
    settings = Settings(home)
    settings.save(dataclasses.replace(settings.preferences, wake_word="umpire"))
    (text,) = pages(printed("sheet"))
    assert "Umpire, help" in text and "referee" not in text.lower()


@pytest.mark.parametrize(
    "row",
    [row for topic in toml("say/print")["sheet"].values() for row in topic["rows"]],
    ids=lambda row: row["say"],
)
def test_the_host_understands_every_phrase_on_the_sheet(row):
    said = row["say"].format(Wake="Referee")
    intent = parse(said, Expect(("always", row.get("context", "always")), names=("ben",), teams=("red",)))
    if (
        intent is None and row["intent"] == "finished"
    ):  # the referee hears this one, at the end of a description
        assert notice(typed(said), None).finished
    else:
        assert intent.name == row["intent"]
