"""The command line."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from voicehost.core.grammar import line, toml
from voicehost.core.problem import Problem


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Problem("cli.usage", cause=message, command=self.prog)


def _parse(arguments: list[str]) -> argparse.Namespace:
    summaries: dict[str, str] = toml("say/cli")["commands"]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["play", *arguments]
    parser = _Parser(prog="voicehost", description=line("cli.about"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in summaries.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported: most need no sound, and start-up is heard as silence.
        if name == arguments[0]:
            module = importlib.import_module(f"voicehost.app.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        options = _parse(list(sys.argv[1:] if arguments is None else arguments))
        return int(options.run(options))
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone; without this Python complains again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
