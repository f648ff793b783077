"""What can be said at this moment, derived from the stack."""

from voicehost.conversation import undoing
from voicehost.conversation.commands import STANDING, WHILE_PAUSED
from voicehost.conversation.structure import Evening, Moves
from voicehost.core.meanings import Expect, Speech
from voicehost.language.understanding.names import with_names


def live_groups(evening: Evening) -> list[Moves]:
    """The standing commands, the phase's moves, and the services'. A later group's move wins."""
    activity, admits = evening.activity, evening.activity.phase.admits
    paused = (WHILE_PAUSED,) if evening.pause else ()
    services = (group for service in evening.services for group in service.groups)
    return [
        group
        for group in (STANDING, *activity.phase.groups, *undoing.GROUPS, *paused, *services)
        if group.when(activity) and (admits is None or not group.moves.keys().isdisjoint(admits))
    ]


def group_for(evening: Evening, intent: str) -> Moves | None:
    admits = evening.activity.phase.admits
    if admits is not None and intent not in admits:
        return None
    return next((group for group in reversed(live_groups(evening)) if intent in group.moves), None)


def expected(evening: Evening, *, narrowed: bool = True) -> Expect:
    """For a recogniser it is `narrowed` to an open question, which makes the reply easier to hear."""
    activity, phase = evening.activity, evening.activity.phase
    groups, speech = live_groups(evening), Speech.NOTHING if evening.pause else phase.speech
    asked: tuple[str, ...] = ()
    for question in reversed(evening.stack[-1].questions):
        asked = (*question.ask.contexts, *asked)
        if not question.ask.passing:
            groups = [group for group in groups if group.standing or not narrowed]
            speech = question.ask.speech
            break
        speech = speech if question.ask.speech is Speech.NOTHING else question.ask.speech
    expect = Expect(
        tuple(dict.fromkeys((*(group.context for group in groups), *asked))),
        speech,
        things=activity.things,
        wake_word=evening.preferences.wake_word,
        keep_voice=phase.keep_voice,
        language=evening.world.language,
        overhear=phase.admits is None,
    )
    return with_names(expect, evening.table)
