"""Turns an order for printed matter into a PDF or a BRF."""

from dataclasses import dataclass
from pathlib import Path

from voicehost.core.grammar import toml
from voicehost.core.problem import Problem
from voicehost.printing.booklet import booklet_chapter, draw_booklet
from voicehost.printing.braille import Chapter, brf
from voicehost.printing.cards import draw_cards, draw_pictures, pictured
from voicehost.printing.fonts import Fonts
from voicehost.printing.pads import draw_pads, pad_chapters
from voicehost.printing.paper import Paper
from voicehost.printing.parts import Section
from voicehost.printing.sheet import draw_sheet, sheet_chapter, topics
from voicehost.printing.tactile import draw_tactile_pads, draw_tactile_pictures

FORMS = {
    "booklet": ("plain", "large", "braille"),
    "cards": ("plain", "large"),
    "pads": ("plain", "large", "tactile", "braille"),
    "sheet": ("plain", "large", "braille"),
    "pictures": ("plain", "large", "tactile"),
}


@dataclass(frozen=True)
class Job:
    what: str
    form: str
    games: tuple[str, ...]
    sections: tuple[Section, ...]
    size: str
    contracted: bool
    font: Path | None
    wake_word: str


def render(job: Job) -> tuple[bytes, int]:
    """The file, and how many pages it has."""
    if job.form == "braille":
        data = brf(_chapters(job), job.size, contracted=job.contracted)
        return data, data.count(b"\f")
    paper = Paper(toml("say/print")["titles"][job.what], job.size, Fonts(job.font), large=job.form == "large")
    if job.what == "sheet":
        draw_sheet(paper, topics(job.games, job.wake_word, by_ear=paper.large))
    elif job.what == "pads" and job.form == "tactile":
        draw_tactile_pads(paper, contracted=job.contracted)
    elif job.what == "pads":
        draw_pads(paper)
    for section in job.sections:
        if job.what == "pictures" and not pictured(section):
            raise Problem("print.no_pictures", deck=section.deck.name)
        if job.form == "tactile":
            draw_tactile_pictures(paper, section, contracted=job.contracted)
        else:
            {"booklet": draw_booklet, "cards": draw_cards, "pictures": draw_pictures}[job.what](
                paper, section
            )
    return paper.finish(), paper.pages


def _chapters(job: Job) -> list[Chapter]:
    if job.what == "pads":
        return pad_chapters()
    if job.what == "sheet":
        return [sheet_chapter(topics(job.games, job.wake_word, by_ear=True))]
    return [booklet_chapter(section) for section in job.sections]
