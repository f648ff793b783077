"""voicehost print booklet|cards|pads|sheet|pictures"""

import argparse
import locale
import os
from pathlib import Path

from voicehost.core.grammar import line, listed, toml
from voicehost.core.problem import Problem
from voicehost.printing.braille import PAGES
from voicehost.printing.job import FORMS, Job, render
from voicehost.printing.paper import SIZES
from voicehost.printing.parts import GAMES, Section, game_name
from voicehost.storage.decks.deck import built_in, read_with_notes
from voicehost.storage.settings import Settings
from voicehost.system.files import replace_whole
from voicehost.system.home import home

_LETTER_COUNTRIES = (
    "US",
    "CA",
    "MX",
    "PH",
    "CL",
    "CO",
    "CR",
    "GT",
    "PA",
    "PR",
    "VE",
    "United States",
    "Canada",
)


def configure(parser: argparse.ArgumentParser) -> None:
    helps = toml("say/print")["help"]
    parser.add_argument("what", choices=FORMS, help=helps["what"])
    parser.add_argument("--game", choices=GAMES, help=helps["game"])
    parser.add_argument("--deck", type=Path, metavar="FILE", help=helps["deck"])
    parser.add_argument("--paper", type=str.lower, choices=PAGES, help=helps["paper"])
    forms = parser.add_mutually_exclusive_group()
    for form in ("large", "tactile", "braille"):
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=helps[form])
    parser.add_argument("--uncontracted", action="store_true", help=helps["uncontracted"])
    parser.add_argument("--font", type=Path, metavar="FILE", help=helps["font"])
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=helps["output"])
    parser.set_defaults(form="plain")


def run(options: argparse.Namespace) -> int:
    what, form = options.what, options.form
    if form not in FORMS[what]:
        others = listed([name for name, forms in FORMS.items() if form in forms], "or")
        raise Problem("print.no_such_form", what=what, form=form, others=others)
    if form != "braille" and options.paper and options.paper not in SIZES:
        raise Problem("print.braille_paper", paper=options.paper, others=listed(SIZES, "or"))
    path = _output(options)
    games = (options.game,) if options.game else GAMES
    job = Job(
        what=what,
        form=form,
        games=games,
        sections=_sections(options, games),
        size=options.paper or _local_paper(),
        contracted=not options.uncontracted,
        font=options.font,
        wake_word=_wake_word() if what == "sheet" else "",
    )
    data, pages = render(job)
    _write(path, data)
    key = "print.wrote_braille" if form == "braille" else "print.wrote"
    paper, (cells, lines) = toml("say/print")["papers"][job.size], PAGES[job.size]
    print(line(key, path=path, count=pages, paper=paper, cells=cells, lines=lines))
    for section in job.sections:
        print(line("print.holds", title=section.title, edition=section.deck.edition))
    if form == "tactile":
        print(line("print.swell"))
    return 0


def _sections(options: argparse.Namespace, games: tuple[str, ...]) -> tuple[Section, ...]:
    if options.what in ("pads", "sheet"):
        if options.deck:
            raise Problem("print.takes_no_deck", what=options.what)
        return ()
    if not options.deck:
        # Paths are wanted as pictures less often, and swell paper is dear.
        games = games[:1] if options.what == "pictures" else games
        return tuple(Section(game, built_in(game)) for game in games)
    deck, notes = read_with_notes(options.deck)
    game = options.game or GAMES[any(card.side or card.path for card in deck.cards)]
    for note in notes if options.game else [*notes, line("print.assumed", game=game_name(game))]:
        print(note)
    return (Section(game, deck),)


def _wake_word() -> str:
    settings = Settings(home())
    if settings.notice:
        print(settings.notice)
    return settings.preferences.wake_word


def _local_paper() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    place = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "letter" if place.partition("_")[2].startswith(_LETTER_COUNTRIES) else "a4"


def _output(options: argparse.Namespace) -> Path:
    suffix = ".brf" if options.form == "braille" else ".pdf"
    if options.output is None:
        subject = options.deck.stem if options.deck else options.game
        form = options.form if options.form in ("large", "tactile") else None
        return Path("-".join(filter(None, (subject, options.what, form))) + suffix)
    path: Path = options.output
    # This also keeps a slip of the hand from writing over the deck.
    if path.suffix.lower() != suffix:
        raise Problem("print.suffix", path=path, suffix=suffix)
    return path


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all: half a booklet would still show its edition."""
    try:
        replace_whole(path, data)
    except OSError as error:
        raise Problem("print.unwritable", path=path, cause=error.strerror) from None
