"""A JSON file with a format's number. One that cannot be used is never overwritten."""

import json
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from voicehost.core.problem import Problem
from voicehost.system.encoding import decode
from voicehost.system.files import replace_whole, set_aside

T = TypeVar("T")

UNUSABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, Problem)
MOST_BYTES = 2_000_000  # twelve players' full sheets are 1.5 MB


class Flaw(StrEnum):
    NEWER = "newer"
    UNREADABLE = "unreadable"
    DAMAGED = "damaged"  # and set aside


class JsonFile(Generic[T]):
    """Reads at once. `check` raises if a value of the right types makes no sense."""

    def __init__(self, path: Path, kind: type[T], format: int, check: Callable[[T], object]) -> None:
        self.path = self.flawed = path
        self.value: T | None = None
        self.flaw: Flaw | None = None
        self.data: object = None  # as it was read, if it is JSON at all
        self._adapter, self._format = TypeAdapter(kind), format
        try:
            with path.open("rb") as file:
                self.data = data = json.loads(decode(file.read(MOST_BYTES)) or "")
            if data["format"] > format:
                self.flaw = Flaw.NEWER
            else:
                check(value := self._adapter.validate_python(data))
                self.value = value
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError:
            self.flaw = Flaw.UNREADABLE
        except UNUSABLE:
            try:
                self.flaw, self.flawed = Flaw.DAMAGED, set_aside(path)
            except OSError:
                self.flaw = Flaw.UNREADABLE

    def save(self, value: T, indent: int | None = None) -> None:
        """Raises OSError if the disk refuses."""
        if self.flaw in (None, Flaw.DAMAGED) and value != self.value:
            data = {"format": self._format, **self._adapter.dump_python(value, mode="json")}
            replace_whole(self.path, json.dumps(data, indent=indent).encode())
            self.value = value
