"""Turns a deck file's bytes into text, as whichever program saved it."""

import codecs
import re

from voicehost.storage.decks.entry import Source

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"GIF8")
_OTHER_TEXT = re.compile(r'\s*+(?:\{\\rtf|<\?xml|<!doctype|<html|<table|(?:\[\s*+)?\{\s*+"|\[\s*+")', re.I)
# Any bytes pass as Windows-1252, so another code page shows only as words that nobody would write:
# a symbol or a capital inside one (Mac Roman, DOS), nothing but accents (Cyrillic, Greek), or UTF-8's pairs.
_NOT_WESTERN = re.compile(
    r"[A-Za-z][‚ƒ†‡ˆ‰‹˜›¤¦¨¬¯¸]|[‚ƒ†‡ˆ‰˜¤¦¨¬¯¸][A-Za-z]|[a-z][ŠŒŽŸÀ-ÖØ-Þ]|[a-z][„•¡¢£¥§±³¹¼½¾¿][a-z]"
    r"|[À-ÿ]{4}|[ÂÃ][\xa0-\xbf]|â€|\ufffd"
)
# Excel's "CSV (Macintosh)" ends lines with CR alone, and its ñ, ó, î and ì are Windows' dashes and quotes.
_MAC_ROMAN = re.compile(r"[a-z][–—“”‘][a-z]")


def decode(data: bytes, source: Source) -> str:
    """The text, with "\\n" for each line end."""
    if data.startswith(_OTHER_FILES):
        raise source.problem("other_file")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        text = _plain_ends(data.decode(encoding or "utf-8"))
    except UnicodeDecodeError as error:
        if encoding:
            before = _plain_ends(error.object[: error.start].decode(error.encoding, "replace"))
            raise source.row(before.count("\n") + 1).problem("encoding") from None
        text = _plain_ends(data.decode("cp1252", "replace"))
        odd = _NOT_WESTERN.search(text) or (b"\n" not in data and _MAC_ROMAN.search(text))
        if odd and "\0" not in text:
            raise source.row(text.count("\n", 0, odd.start()) + 1).problem("encoding") from None
    if "\0" in text or _OTHER_TEXT.match(text):
        raise source.problem("other_file")
    return text


def _unmarked_utf16(data: bytes) -> str | None:
    start = data[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 <= len(start):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _plain_ends(text: str) -> str:
    # DOS ends a file with Ctrl-Z, and a Windows program that translates line ends twice writes CR CR LF.
    text = text.rstrip("\x1a\0").lstrip("\ufeff")
    return re.sub("\r\r\n|\r\n|[\r\x85\u2028\u2029]", "\n", text)
