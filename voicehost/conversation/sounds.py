"""Each of the host's sounds, with what it means."""

from voicehost.conversation.flows import Flow
from voicehost.conversation.structure import Activity
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon, Say


def name_sounds(activity: Activity, _: Command) -> Flow:
    for earcon, meaning in activity.language.toml("say/led")["earcons"].items():
        yield from (Say(meaning), Cue(Earcon(earcon)))
