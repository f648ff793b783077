"""Numbers from 1 to 999, as people say and type them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from unicode_rbnf import RbnfEngine

from voicehost.core.grammar import ENGLISH, toml
from voicehost.core.text import normal, words

_ICONS = 49  # on a page
_LINES = 5  # D5: numbered from 1, 101, 201 and on
_NOT_WHOLE = re.compile(r"(?<!\w)[-−]\d|\d\.\d|\d,\d{3}\b(?<=000)")


def _english() -> dict[str, Any]:
    return toml("words/numbers")


@cache
def _speller() -> RbnfEngine:
    return RbnfEngine.for_language(ENGLISH.code)


@cache
def _values() -> dict[str, int]:
    """The numbers that are one word."""
    return {spoken(n): n for n in (*range(1, 20), *range(20, 100, 10))}


@lru_cache(maxsize=1000)
def spoken(n: int) -> str:
    """The number in words: "one hundred and two". Outside 1 to 999, its digits."""
    if not 0 < n < 1000:
        return str(n)
    return normal(_speller().format_number(n, ruleset_names=[_english()["ruleset"]]).text)


def _ways(n: int) -> Iterator[str]:
    """Every way in which a number is said."""
    english = _english()
    yield spoken(n)
    hundreds, rest = divmod(n, 100)
    if not hundreds:
        return
    openings = [f"{spoken(hundreds)} {english['hundred']}"]
    if hundreds == 1:
        openings += [f"{english['a']} {english['hundred']}", english["hundred"]]
    for opening in openings:
        yield from (
            (f"{opening} {english['and']} {spoken(rest)}", f"{opening} {spoken(rest)}") if rest else [opening]
        )
    if 0 < rest < 10:
        yield f"{spoken(hundreds)} {english['zero']} {spoken(rest)}"
    elif rest and n != 910:  # "nine ten" is counting
        yield f"{spoken(hundreds)} {spoken(rest)}"


@cache
def _sayings() -> dict[tuple[str, ...], int]:
    sayings = {tuple(way.split()): n for n in range(1, 1000) for way in _ways(n)}
    return sayings | {
        (str(n // 100), _english()["zero"], str(n % 10)): n for n in range(101, 1000) if 0 < n % 100 < 10
    }


def _words(text: str) -> tuple[str, ...]:
    return tuple(_english()["spellings"].get(word, word) for word in words(text))


def _value(said: tuple[str, ...], *, alone: bool) -> int | None:
    if len(said) == 1 and said[0].isdecimal():
        return int(said[0]) if len(said[0]) <= 3 else None
    value = _sayings().get(said)
    # In a run, "seven twelve" skips ahead: no drawing has an eighth line.
    shorthand = value and value > 100 * _LINES and all(word in _values() for word in said)
    return None if shorthand and not alone else value


def _run(text: str) -> list[int]:
    said = _words(text)
    # Read from the end, so that the longest number is taken only if what follows it can be read too.
    runs: dict[int, list[int]] = {len(said): []}
    for start in reversed(range(len(said))):
        for end in range(min(len(said), start + 5), start, -1):
            alone = end == len(said) and all(word in _english()["before"] for word in said[:start])
            if end in runs and (value := _value(said[start:end], alone=alone)):
                runs[start] = [value, *runs[end]]
                break
        else:
            if said[start] in _english()["before"] and runs.get(start + 1):
                runs[start] = runs[start + 1]
    return runs.get(0, [])


def numbers(text: str) -> list[int]:
    """A run such as "four one oh one"; empty unless the whole text is numbers."""
    if _NOT_WHOLE.search(text):
        return []
    # A comma parts "twenty, one", but not "two hundred, and four".
    parts = [_run(part) for part in re.split(f"(?<!{_english()['hundred']}),", text)]
    return [value for part in parts for value in part] if all(parts) else _run(text)


def number(text: str) -> int | None:
    """The number, if the whole text is just one."""
    run = numbers(text)
    return run[0] if len(run) == 1 else None


def number_may_go_on(text: str) -> bool:
    """Whether the text ends as the first part of a number does: "one hundred", "one oh", "twenty"."""
    english = _english()
    before, last = ("", "", *_words(text))[-2:]
    return (
        last in (english["hundred"], english["before"][0])
        or _values().get(last, 0) >= 20
        or (last == english["and"] and before == english["hundred"])
        or (last == english["zero"] and 0 < _values().get(before, 0) < 10)
    )


def number_phrases() -> list[str]:
    """Icon numbers for the recogniser, with one spelling a sound."""
    icons = [100 * line + icon for line in range(_LINES) for icon in range(1, _ICONS + 1)]
    phrases = [way for n in (*icons, *range(100, 100 * _LINES, 100)) for way in _ways(n)]
    phrases += [f"{_english()['before'][0]} {spoken(n)}" for n in range(1, 13)]
    return list(dict.fromkeys(phrases))


def _in_digits(text: str) -> str:
    """A sentence in normal spelling, with its numbers in digits. Here "to" and "for" are only words."""
    text = re.sub(r"(?<=\d)(?=[^\W\d])", " ", text.replace("½", " 1/2"))
    text = re.sub(r"\b1/2\b", _english()["half"], text)
    said: list[str] = []
    for at, part in enumerate(re.split(r"((?<!\w)[-−]\d+|\d*(?:[.,:]\d+)+)", text)):
        said += [part] if at % 2 else words(part)
    found = []
    while said:
        size = next((n for n in range(5, 0, -1) if tuple(said[:n]) in _counts()), 0)
        found.append(str(_counts()[tuple(said[:size])]) if size else said[0])
        del said[: size or 1]
    text = " ".join(found)
    for pattern, value in _english()["amounts"]:
        text = re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", value, text)
    return text


@cache
def _counts() -> dict[tuple[str, ...], int]:
    """Without an icon's shorthand: "one thirty" is no count."""
    return {way: n for way, n in _sayings().items() if n < 100 or _english()["hundred"] in way}


def amount(text: str) -> int | None:
    """The first count in a sentence: 2 for "give her a couple of points"."""
    said = re.sub(_english()["no_count"], "", _in_digits(text))
    found = re.search(r"(?<!\S)[-−]?(\d{1,3})(?!\S)", said)
    return int(found[1]) if found else None


def duration(text: str) -> int | None:
    """The first length of time in a sentence, in seconds: 90 for "a minute and a half"."""
    said = _in_digits(text)
    for pattern, value in _english()["times"]:
        said = re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", value, said)
    units = {word: int(size) for size, names in _english()["seconds"].items() for word in names}
    total, last, end = 0.0, 0, 0
    for part in re.finditer(rf"(?<!\S)(\d{{0,4}}\.?\d{{1,4}}) ({'|'.join(units)})(?!\S)", said):
        # Only a smaller unit, straight after, belongs to the same time.
        if last and (
            units[part[2]] >= last or said[end : part.start()].strip() not in ("", _english()["and"])
        ):
            break
        last, end = units[part[2]], part.end()
        total += float(part[1]) * last
    return round(total) if last else None
