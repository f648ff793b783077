"""Numbers from 1 to 999, as people say and type them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from voicehost.core.grammar import toml
from voicehost.core.text import words

_ICONS = 49  # on a page
_LINES = 5  # D5: numbered from 1, 101, 201 and on
_NOT_WHOLE = re.compile(r"(?<!\w)[-−]\d|\d\.\d|\d,\d{3}\b(?<=000)")


def _english() -> dict[str, Any]:
    return toml("words/numbers")


@cache
def _values() -> dict[str, int]:
    units = {word: value for value, word in enumerate(_english()["units"], 1)}
    return units | {word: 10 * value for value, word in enumerate(_english()["tens"], 2)}


def spoken(n: int) -> str:
    """The number in words: "one hundred and two". Outside 1 to 999, its digits."""
    english = _english()
    if not 0 < n < 1000:
        return str(n)
    if n >= 100:
        rest = f" {english['and']} {spoken(n % 100)}" if n % 100 else ""
        return f"{spoken(n // 100)} {english['hundred']}{rest}"
    if n < 20:
        return str(english["units"][n - 1])
    return str(english["tens"][n // 10 - 2]) + (f" {spoken(n % 10)}" if n % 10 else "")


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
        last in (english["hundred"], english["before"][0], *english["tens"])
        or (last == english["and"] and before == english["hundred"])
        or (last == english["zero"] and 0 < _values().get(before, 0) < 10)
    )


def number_phrases() -> list[str]:
    """Icon numbers for the recogniser, with one spelling a sound."""
    icons = [100 * line + icon for line in range(_LINES) for icon in range(1, _ICONS + 1)]
    phrases = [way for n in (*icons, *range(100, 100 * _LINES, 100)) for way in _ways(n)]
    phrases += [f"{_english()['before'][0]} {spoken(n)}" for n in range(1, 13)]
    return list(dict.fromkeys(phrases))
