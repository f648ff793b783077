"""voicehost hear: run sound files through the path that a game uses."""

import argparse
import json
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from voicehost.app.evaluate import Awaited, Result, try_out
from voicehost.core.grammar import line, listed
from voicehost.core.problem import Problem
from voicehost.core.text import words
from voicehost.devices.audio.files import SoundFile
from voicehost.hearing.model import find_models, load_model
from voicehost.language.understanding.vocabulary import sayable
from voicehost.storage.decks.entry import Source
from voicehost.storage.decks.spreadsheet import text_rows
from voicehost.system.encoding import decode

_LONGEST_LIST = 5_000_000  # bytes


@dataclass(frozen=True)
class _Case:
    name: str  # as the user wrote it
    path: Path
    expect: Awaited
    answer: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help=line("hearing.files_help"))
    parser.add_argument("--expect", choices=list(map(str, Awaited)), help=line("hearing.expect_help"))
    parser.add_argument("--answer", default="", metavar="WORD", help=line("hearing.answer_help"))
    parser.add_argument("--list", type=Path, metavar="CASES.csv", help=line("hearing.list_help"))
    parser.add_argument("--model", type=Path, metavar="FOLDER", help=line("hearing.model_help"))
    parser.add_argument("--small", action="store_true", help=line("sound.option_small"))
    parser.add_argument("--json", action="store_true", help=line("hearing.json_help"))


def run(options: argparse.Namespace) -> int:
    cases = _cases(options)
    for path in dict.fromkeys(case.path for case in cases):
        SoundFile(path).close()  # a bad file is reported at once, not after minutes of the others
    model = load_model(
        find_models(options.model, lambda text: print(text, file=sys.stderr), small=options.small)
    )
    for answer in sorted(model.lacks(sayable(case.answer) for case in cases)):
        print(line("hearing.lacks", answer=answer), file=sys.stderr)
    for case in cases:
        with closing(SoundFile(case.path)) as file:
            heard, result = try_out(model, (block.mean(axis=1) for block in file), case.expect, case.answer)
        if options.json:
            print(json.dumps({"file": case.name, "heard": heard, "result": result}), flush=True)
        else:
            key = "hearing.heard" if heard else "hearing.heard_nothing"
            print(line(key, file=case.name, heard=heard, result=_plain(result)), flush=True)
    return 0


def _plain(result: Result) -> str:
    return (listed(result) if isinstance(result, list) else str(result or "")) or line("hearing.no_result")


def _cases(options: argparse.Namespace) -> list[_Case]:
    if options.list and not (options.files or options.expect or options.answer):
        return _read_list(options.list)
    if options.list or not options.files or not options.expect:
        raise Problem("hearing.usage")
    if options.expect == Awaited.GUESS and not words(options.answer):
        raise Problem("hearing.no_answer")
    return [_Case(name, Path(name), Awaited(options.expect), options.answer) for name in options.files]


def _read_list(path: Path) -> list[_Case]:
    read = text_rows(_text(path), Source(str(path)))
    rows = [(number, [cell.strip() for cell in cells]) for number, cells in read]
    columns = [name.casefold() for name in rows[0][1]] if rows else []
    if not {"file", "expect"} <= set(columns):
        raise Problem("hearing.not_a_list", path=path)
    return [_case(dict(zip(columns, cells, strict=False)), path, row) for row, cells in rows[1:]]


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LONGEST_LIST + 1)
    except OSError as error:
        raise Problem("hearing.list_unreadable", path=path, cause=error.strerror) from error
    if len(data) > _LONGEST_LIST:
        raise Problem("hearing.list_too_long", path=path)
    if (text := decode(data)) is None:
        raise Problem("hearing.not_a_list", path=path)
    return text


def _case(cells: dict[str, str], path: Path, row: int) -> _Case:
    name, expect, answer = (cells.get(column, "") for column in ("file", "expect", "answer"))
    if not name:
        raise Problem("hearing.row_no_file", path=path, row=row)
    if expect.casefold() not in list(Awaited):
        raise Problem("hearing.row_expect", path=path, row=row, expect=expect, kinds=listed(Awaited, "or"))
    if expect.casefold() == Awaited.GUESS and not words(answer):
        raise Problem("hearing.row_no_answer", path=path, row=row)
    return _Case(name, path.parent / name, Awaited(expect.casefold()), answer)
