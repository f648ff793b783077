"""The way into a sound room. Typed play imports this too, so it loads nothing of sound until asked."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voicehost.core.grammar import line

if TYPE_CHECKING:
    from voicehost.devices.sound.room import SoundRoom


def add_sound_options(parser: argparse.ArgumentParser, *, only: tuple[str, ...] = ()) -> None:
    """Add the options that `open_room` reads; with `only`, just those named, the rest being unset."""
    options: dict[str, dict[str, object]] = {
        "model": {"type": Path, "metavar": "FOLDER"},
        "small": {"action": "store_true"},
        "audio": {"type": Path, "metavar": "FILE"},
        "mute": {"action": "store_true"},
        "voice": {"metavar": "NAME"},
        "microphone": {"action": "append", "metavar": "DEVICE[:CHANNEL]"},
        "speaker": {"metavar": "DEVICE"},
        "earpiece": {"metavar": "DEVICE"},
        "spare-phone": {"action": "store_true"},
    }
    group = parser.add_argument_group(line("sound.options"))
    for name, details in options.items():
        if name in only or not only:
            group.add_argument(f"--{name}", help=line(f"sound.option_{name}"), **details)  # type: ignore[arg-type]
        else:
            parser.set_defaults(**{name.replace("-", "_"): None})


def open_room(
    options: argparse.Namespace, announce: Callable[[str], None], *, patient: bool = False
) -> "SoundRoom":
    """`announce` prints a line. A `patient` room waits for devices that are not there yet."""
    from voicehost.devices.sound.opening import Opening

    return Opening(options, announce, patient=patient).room()
