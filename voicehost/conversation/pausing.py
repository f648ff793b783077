"""Pauses: those that the table asks for, and those that a fault forces."""

from dataclasses import replace

from voicehost.conversation.flows import Flow, Pause, Prompt, say
from voicehost.conversation.structure import Activity, Evening
from voicehost.core.inputs import Fault, Trouble

_MERELY_TOLD = (Fault.ECHO, Fault.SAVING)


def pause(activity: Activity, *_: object) -> Flow:
    yield replace(activity.evening.pause, asked=True, resumed=False)
    yield say("host.paused")


def resume(*_: object) -> Flow:
    yield Pause()
    yield Prompt()


def trouble(evening: Evening, trouble: Trouble) -> Flow:
    fault, faults = trouble.fault, evening.pause.faults
    if fault in _MERELY_TOLD:
        if not trouble.over and fault not in evening.told:
            yield say(f"host.trouble_{fault}")
    elif not trouble.over and fault not in faults:
        yield replace(evening.pause, faults=faults | {fault})
        yield say(f"host.trouble_{fault}")
    elif trouble.over and fault in faults:
        yield replace(evening.pause, faults=faults - {fault})
        yield say(f"host.mended_{fault}")
        if not evening.pause:
            yield from resume()
