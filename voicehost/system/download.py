"""Announced, verified downloads that leave nothing half made."""

import logging
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from voicehost.core.grammar import line
from voicehost.core.problem import Problem

PATIENCE = 20  # seconds without a byte
ABANDONED = 3600  # seconds after which an unfinished download is taken for a killed program's


class Milestones:
    """Stands where a library expects a progress bar, which a screen reader could not follow."""

    def __init__(self, progress: Callable[[str], None]) -> None:
        self.total = 0
        self._progress = progress
        self._bytes = 0
        self._quarters = 0

    def update(self, count: int) -> None:
        self._bytes += count
        quarters = 4 * self._bytes // self.total if self.total else 0
        if self._quarters < quarters < 4:
            self._quarters = quarters
            self._progress(line("sound.download_progress", percent=25 * quarters))

    def reset(self) -> None:
        self.total = 0

    def close(self) -> None:
        pass


def fetch(
    addresses: Sequence[str],
    checksum: str | None,
    target: Path,
    *,
    mend: str,
    progress: Callable[[str], None] | None = None,
) -> None:
    """Save the first of `addresses` that arrives whole. `checksum` is written "sha256:HEX"."""
    # These take a tenth of a second to import, and are needed once in a lifetime.
    import pooch
    import requests
    import urllib3

    pooch.get_logger().setLevel(logging.ERROR)
    key = "sound.download_failed"
    for address in addresses:
        milestones = Milestones(progress) if progress else False
        downloader = pooch.HTTPDownloader(progressbar=milestones, chunk_size=1 << 16, timeout=PATIENCE)
        try:
            pooch.retrieve(address, checksum, target.name, target.parent, downloader=downloader)
        except (requests.RequestException, urllib3.exceptions.HTTPError):
            continue
        except ValueError:
            key = "sound.download_corrupt"
        else:
            return
    raise Problem(key, mend=mend)


@contextmanager
def workshop(folder: Path) -> Iterator[Path]:
    """A scratch folder inside `folder`, from which finished work can be renamed into place."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob(".download-*"):
            if time.time() - old.stat().st_mtime > ABANDONED:
                shutil.rmtree(old, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=".download-", dir=folder) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise Problem("sound.download_unsaved", path=folder, cause=error.strerror or error) from error
