"""Turns the bytes of a user's file into text, whichever program saved it."""

import math
import re

import charset_normalizer

# With every code page to choose from, the library garbles Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """The text, with "\\n" for each line end, or None if it is not text."""
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # A list of odd words can look likelier garbled, but no text is valid UTF-8 by chance.
    best = max(readings, key=lambda it: it.encoding == "utf_8" and b"\0" not in data, default=None)
    if best is None:
        return None
    # DOS ends a file with Ctrl-Z, and a Windows program that translates line ends twice writes CR CR LF.
    text = re.sub("\r\r\n|\r\n|[\r\x85\u2028\u2029]", "\n", str(best).rstrip("\x1a\0").lstrip("\ufeff"))
    return None if "\0" in text else text
