"""One spelling for what was typed, read from a deck or heard."""

import re
import unicodedata

UNKNOWN = "[unk]"  # stands for speech outside a recogniser's vocabulary
_WORD = re.escape(UNKNOWN) + r"|{part}(?:'{part})*"
_PLAIN_WORD = re.compile(_WORD.format(part=r"[^\W_]+"))
# Unicode's combining classes for nuktas, kana voicing, viramas, and the signs of Telugu to Tibetan.
_SPELLING_MARKS = {7, 8, 9, *range(84, 133)}


def words(text: str) -> list[str]:
    """Lower-case words without accents or punctuation. Apostrophes inside a word stay."""
    if text.isascii():
        return _PLAIN_WORD.findall(text.lower())
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("‘", "'").casefold())
    return _split("".join(c for c in letters if not _is_accent(c)))


def _split(letters: str) -> list[str]:
    # To `re`, the vowel signs of Hindi or Thai are no part of a word.
    signs = "".join(sorted({c for c in letters if unicodedata.category(c) in ("Mn", "Mc")}))
    return re.findall(_WORD.format(part=rf"(?:[^\W_][{signs}]*)+") if signs else _PLAIN_WORD, letters)


def _is_accent(letter: str) -> bool:
    """A mark that a writer may leave out, or that only styles an emoji."""
    kind = unicodedata.combining(letter)
    return "\ufe00" <= letter <= "\ufe0f" or (kind > 0 and kind not in _SPELLING_MARKS)


def normal(text: str) -> str:
    return " ".join(words(text))


def accented(text: str) -> list[str]:
    """The same words with their accents, which a recogniser may need."""
    return _split(unicodedata.normalize("NFKC", text.replace("’", "'").replace("‘", "'").lower()))
