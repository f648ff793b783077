"""What "repeat" says: the host's last reply, less anything that needs a privacy step."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.core.equipment import Channel
from voicehost.core.outputs import Cue, Earcon, Note, Say, Secret
from voicehost.core.records import Output

_IN_ONE_EAR = (Channel.EARPIECE, Channel.PHONE)
_COURTESIES = ("host.hushed", "host.welcome")  # nobody asks to hear these again


def repeatable(outputs: Sequence[Output], before: tuple[Say | Secret, ...]) -> tuple[Say | Secret, ...]:
    told = [it for it in outputs if not isinstance(it, Secret) or it.note is None or it.note is Note.WORDS]
    told = [it for it in told if not (isinstance(it, Say) and it.key in _COURTESIES)]
    if not any(isinstance(output, Say | Secret) for output in told):
        return before
    lines: list[Say | Secret] = []
    for output in told:
        if isinstance(output, Say):
            lines.append(replace(output, unhurried=False))
        elif isinstance(output, Secret) and output.card is None and output.channel in _IN_ONE_EAR:
            lines.append(output)
        elif output == Cue(Earcon.UNCOVER):
            lines = []  # "cover your ears" without its chime would keep them covered
    return tuple(lines)
