"""When a line does not go through: the host checks, or says why. Chatter gets no reply."""

from dataclasses import replace

from voicehost.conversation.commands import STANDING, help_
from voicehost.conversation.flows import CONFIRMING, Asking, Flow, Line, Prompt, say, yes_no
from voicehost.conversation.structure import Evening
from voicehost.core.meanings import Command, FreeSpeech, Meaning, Unclear
from voicehost.core.outputs import Say


def _phrase(evening: Evening, meaning: str) -> str:
    language = evening.world.language
    return language.line(f"meanings.{meaning}") if language.has(f"meanings.{meaning}") else ""


def _apology(evening: Evening, key: str, **values: object) -> Line:
    """Never the same one twice running."""
    again = any(isinstance(it, Say) and it.key == key for it in evening.last_lines)
    return say(f"{key}_again" if again else key, **values)


def check(evening: Evening, command: Command) -> Asking[bool]:
    """Asks whether a move was meant: "Pause?". False if there are no words to ask with."""
    if not (phrase := _phrase(evening, command.check)):
        return False
    line = say("meanings.check", phrase=phrase[0].upper() + phrase[1:])
    yes = yield from yes_no(line, patience=CONFIRMING, passing=True, about=command)
    if yes:
        yield replace(command, sure=True, check="")
    elif yes is False:
        yield say("host.never_mind")
    return True


def _lost(evening: Evening, meaning: Meaning) -> Line:
    if isinstance(meaning, Unclear) and meaning.foreign:
        return _apology(evening, "host.only_games")
    if isinstance(meaning, Unclear) and (phrase := _phrase(evening, meaning.nearest)):
        return _apology(evening, "host.nearest", phrase=phrase)
    return _apology(evening, "host.not_understood")


def astray(evening: Evening, meaning: Meaning) -> Flow:
    phase, question = evening.activity.phase, evening.question
    nearest = meaning.nearest if isinstance(meaning, FreeSpeech) else None
    if phase.admits is not None and phase.refusal:
        yield say(phase.refusal)
    elif meaning.addressed and (not isinstance(meaning, Command) or meaning.check):
        yield _lost(evening, meaning)
    elif meaning.heard.spoken and not meaning.addressed:
        return
    elif nearest == "help":
        yield from help_(evening.activity)
    elif nearest in STANDING.moves and nearest not in ("thanks", "never-mind"):
        yield say("host.use_wake_word")
    elif evening.pause and not meaning.addressed:
        yield say("host.still_paused")
    elif not meaning.addressed and ((question and not question.ask.passing) or phase.insists):
        yield say("host.not_a_reply")
        yield Prompt()
    elif nearest and nearest not in STANDING.moves:
        yield say("host.use_wake_word")
    elif isinstance(meaning, Command) and phase.refusal:
        yield say(phase.refusal)
