"""Chooses a font that has every letter of a text, so that nothing prints as a blank."""

import os
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from voicehost.core.problem import Problem

_OWN = Path(reportlab.__file__).parent / "fonts"  # Bitstream Vera: Western Europe's letters
_INDIC = range(0x900, 0xE00)  # Devanagari to Sinhala
_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts", "/System/Library/Fonts")
# Regular and bold files that systems commonly have, with more alphabets than Vera.
_WIDER = (
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
    ("arial.ttf", "arialbd.ttf"),
    ("Arial Unicode.ttf", "Arial Unicode.ttf"),
    ("DroidSansFallbackFull.ttf", "DroidSansFallbackFull.ttf"),
    ("msyh.ttc", "msyhbd.ttc"),
)


class Fonts:
    def __init__(self, chosen: Path | None = None) -> None:
        if chosen and not _load(chosen):
            raise Problem("print.bad_font", path=chosen)
        self._chosen = chosen

    def name_for(self, text: str, bold: bool) -> str:
        for letter in "" if text.isascii() else text:
            # Letters are set one by one, left to right, which would misspell Arabic, Hebrew or Hindi.
            if unicodedata.bidirectional(letter) in ("R", "AL") or ord(letter) in _INDIC:
                raise Problem("print.script", text=text)
        codes = set(map(ord, text))
        for font in filter(None, map(_load, self._files(bold))):
            if all(map(font.face.charToGlyph.get, codes)):
                return str(font.fontName)
        raise Problem("print.no_font", text=text)

    def _files(self, bold: bool) -> Iterator[Path]:
        if self._chosen:
            yield self._chosen
        yield _OWN / ("VeraBd.ttf" if bold else "Vera.ttf")
        yield from (path for pair in _WIDER if (path := _installed().get(pair[bold].lower())))


@cache
def _installed() -> dict[str, Path]:
    folders = [*map(Path, _FOLDERS), Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    return {path.name.lower(): path for folder in folders for path in folder.rglob("*.tt[fc]")}


@cache
def _load(path: Path) -> Any:
    try:
        with path.open("rb") as file:  # given a name, reportlab would also try it as an address
            font = TTFont(str(path), file)
    except Exception:  # a damaged font fails in many ways
        return None
    pdfmetrics.registerFont(font)
    return font
