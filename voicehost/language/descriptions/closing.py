"""Whether an utterance ends a description (L6): with "finished", or in the leader's own words."""

import re

from voicehost.core.inputs import Utterance
from voicehost.core.text import normal
from voicehost.language.descriptions.patterns import clauses, fits, found

# Margins are in the recogniser's log likelihood.
_DENIED = 1.5  # for "not finished" heard as a runner-up
_FINISHED = 2.0  # for "finish" or "finishing" heard in its place
_AS_GOOD = 0.5  # for any closing as a runner-up
_BORNE_OUT = 3.0  # for one among the transcripts, if the best reading is one too
_OPENING = 2  # words that are too few for an instruction: "okay, I'm"


def _ends_with(kind: str, text: str) -> bool:
    """Whether a closing of this kind comes last, but for courtesies, and is neither asked nor put off."""
    parts = clauses(text)
    asked = {normal(part) for part in re.findall(r"([^.,;:!?…—]*)\?", text)}
    for at, clause in enumerate(parts):
        # Only its own clause can take the word back: "stop where you are. Finished."
        doubts = [it.span() for it in found("unfinished", clause)]
        for closing in found(kind, clause):
            rest = " ".join([clause[closing.end() :], *parts[at + 1 :]]).strip()
            put_off = any(end > closing.start() and start < closing.end() for start, end in doubts)
            question = clause in asked and closing.end() == len(clause)
            if not (put_off or question) and (not rest or fits("afterwords", rest)):
                return True
    return False


def says_finished(text: str) -> bool:
    return _ends_with("finished", text)


def closes(text: str) -> bool:
    return says_finished(text) or _ends_with("closings", text)


def is_finished(heard: Utterance) -> bool:
    if heard.certain:
        return closes(heard.text)
    if any(fits("denied", reading.text) for reading in heard.readings if reading.gap <= _DENIED):
        return False
    best = (one.text for one in (*heard.readings, *heard.transcripts) if one.gap <= _AS_GOOD)
    if any(_ends_with("finished", text) for text in best) or fits("clipped", heard.text):
        return True
    near = (reading.text for reading in heard.readings if reading.gap <= _FINISHED)
    if fits("finishing", heard.text) and any(_ends_with("finished", text) for text in near):
        return True
    if not heard.transcripts or fits("unfinished", heard.text):
        return _in_own_words(heard.text)
    # The grammar may force any murmur into "that's it", so an open vocabulary must bear it out.
    within = _BORNE_OUT if _in_own_words(heard.text) else _AS_GOOD
    return any(_in_own_words(one.text) for one in heard.transcripts if one.gap <= within)


def is_lone_done(heard: Utterance) -> bool:
    return fits("artists_closings", (heard.transcripts or heard.readings)[0].text)


def _in_own_words(text: str) -> bool:
    return _ends_with("closings", text) and not fits("artists_closings", text)


def only_closes(text: str) -> bool:
    """Whether a text ends a description with no last instruction, and so is not worth replaying."""
    said = normal(text)
    starts = [it.start() for kind in ("finished", "closings") for it in found(kind, said)]
    return bool(starts) and len(said[: min(starts)].split()) <= _OPENING
