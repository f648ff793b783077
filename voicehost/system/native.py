"""Loading packages that bring native code, which fails in ways that are no model's fault."""

import contextlib
import importlib
from collections.abc import Iterator
from pathlib import Path

from voicehost.core.problem import Problem


def require(*packages: str) -> None:
    """Import them, or raise a Problem that names the one at fault."""
    for package in packages:
        try:
            importlib.import_module(package)
        except (ImportError, OSError) as error:
            key = "sound.no_libatomic" if "libatomic" in str(error) else "sound.no_library"
            raise Problem(key, package=package, cause=str(error).strip().partition("\n")[0]) from error


@contextlib.contextmanager
def in_ascii(folder: Path) -> Iterator[Path]:
    """A path to `folder` for code that cannot open one with an accent, such as Vosk on Windows."""
    if str(folder).isascii():
        yield folder
    else:
        with contextlib.chdir(folder):
            yield Path()
