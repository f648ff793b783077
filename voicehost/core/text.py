"""One spelling for what was typed, read from a deck or heard."""

import re
import unicodedata

UNKNOWN = "[unk]"  # Vosk's word for speech outside its grammar
_WORD = re.compile(r"\[unk\]|[^\W_]+(?:'[^\W_]+)*")


def words(text: str) -> list[str]:
    """Lower-case words without accents or punctuation. Apostrophes inside a word stay."""
    if text.isascii():
        return _WORD.findall(text.lower())
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("‘", "'").casefold())
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))


def normal(text: str) -> str:
    return " ".join(words(text))
