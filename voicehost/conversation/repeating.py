"""What "repeat" says: the host's last reply, less anything that needs a privacy step."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.core.equipment import Channel
from voicehost.core.outputs import Cue, Earcon, Say, Secret
from voicehost.core.records import Output

_IN_ONE_EAR = (Channel.EARPIECE, Channel.PHONE)


class Repeating:
    def __init__(self) -> None:
        self.lines: list[Say | Secret] = []

    def note(self, outputs: Sequence[Output]) -> None:
        if not any(isinstance(output, Say | Secret) for output in outputs):
            return
        self.lines = []
        for output in outputs:
            if isinstance(output, Say):
                self.lines.append(replace(output, unhurried=False))
            elif isinstance(output, Secret) and output.card is None and output.channel in _IN_ONE_EAR:
                self.lines.append(output)
            elif output == Cue(Earcon.UNCOVER):
                self.lines = []  # "cover your ears" without its chime would keep them covered
