"""Text as a speech engine should be given it."""

import re
import textwrap
import unicodedata

LONGEST = 240  # characters rendered in one go, which keeps any engine within its time limit
_MARKUP = "<>[]{}\\"  # tags to SAPI, commands to macOS, phonemes to Piper and espeak


def plain(text: str) -> str:
    """`text` without anything that an engine would obey rather than read."""
    kept = (
        " " if c in _MARKUP or unicodedata.category(c) in ("Cc", "Cs", "Co", "Cn") else c
        for c in unicodedata.normalize("NFKC", text)
        if unicodedata.category(c) != "Cf"
    )
    return " ".join("".join(kept).split())


def sentences(text: str, *, clauses: bool = False) -> list[str]:
    """The pieces in which to render a line; with `clauses`, a slow voice gets long sentences in parts."""
    pieces = re.split(r"(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bMs\.)(?<=[.!?]) ", plain(text))
    if clauses:
        pieces = [part for piece in pieces for part in _clauses(piece)]
    return [part for piece in pieces for part in textwrap.wrap(piece, LONGEST) if re.search(r"[^\W_]", part)]


def _clauses(sentence: str) -> list[str]:
    return re.split(r"(?<=[,:;]) ", sentence, maxsplit=1) if len(sentence) > 30 else [sentence]
