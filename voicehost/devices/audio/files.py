"""Sound files, at the rate of hearing."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from voicehost.core.problem import Problem
from voicehost.core.samples import HEARING_RATE, Resampler, Samples

LOWEST_RATE = 4000  # no speech survives below this, and a header that claims it could fill the memory


class SoundFile:
    """A recording, read a second at a time so that its length does not matter."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            # Opened here because libsndfile calls every failure of the system "System error".
            self._handle = path.open("rb")
        except OSError as error:
            raise Problem("sound.file_unreadable", path=path, cause=error.strerror) from error
        try:
            self._file = soundfile.SoundFile(self._handle.fileno(), closefd=False)
        except soundfile.SoundFileError as error:
            self._handle.close()
            raise Problem("sound.not_sound", path=path) from error
        if self._file.samplerate < LOWEST_RATE:
            self.close()
            raise Problem("sound.not_sound", path=path)
        self.channels: int = self._file.channels

    def __iter__(self) -> Iterator[Samples]:
        rate = self._file.samplerate
        resample = Resampler(rate, HEARING_RATE, self.channels, quality="HQ")
        ended = False
        while not ended:
            try:
                block = self._file.read(rate, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise Problem("sound.file_damaged", path=self._path) from error
            ended = len(block) < rate
            yield resample(np.clip(np.nan_to_num(block), -1, 1), last=ended)

    def close(self) -> None:
        self._file.close()
        self._handle.close()


def read_sound(path: Path) -> Samples:
    """The whole file as (frames, channels) at 16 kHz."""
    file = SoundFile(Path(path))
    try:
        return np.concatenate(list(file))
    finally:
        file.close()
