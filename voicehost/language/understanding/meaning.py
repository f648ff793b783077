"""From an utterance to its meaning. This runs once for each, and never sees the dealt card."""

from dataclasses import replace

from voicehost.core.inputs import Reading, Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Unclear
from voicehost.language.understanding.intents import Intent, parse, split_names
from voicehost.language.understanding.reading import guesses, narrow, read_intent


def _with_wake_word(heard: Utterance, expect: Expect) -> Utterance:
    readings = tuple(Reading(f"{expect.wake_word} {it.text}", it.gap) for it in heard.readings)
    return replace(heard, readings=readings)


def _command(intent: Intent, heard: Utterance, expect: Expect) -> Command:
    called = dict(expect.called)
    slots = {key: called.get(it, it) if key in ("name", "team") else it for key, it in intent.slots.items()}
    players = tuple(called.get(it, it) for it in split_names(slots.get("names", ""), expect))
    part = next((narrow(heard, expect, slot) for slot in ("thing", "words") if slot in slots), None)
    return Command(intent.name, heard, slots, intent.addressed, players, part)


def understand(heard: Utterance, expect: Expect, *, woken: bool = False) -> Meaning:
    """A `woken` host has just heard its wake word alone."""
    intent = read_intent(heard, expect)
    if (woken or heard.addressed) and not (intent and intent.addressed):
        addressed = _with_wake_word(heard, expect)
        if (meant := read_intent(addressed, expect)) and meant.name != "unknown":
            return _command(meant, addressed, expect)
    if guesses(intent, expect):
        return FreeSpeech(narrow(heard, expect, "words"))
    if intent:
        return Unclear(heard) if intent.name == "unknown" else _command(intent, heard, expect)
    aside = parse(heard.text, Expect(("asides",), language=expect.language)) is not None
    meant = None if heard.spoken else read_intent(_with_wake_word(heard, expect), expect)
    nearest = meant.name if meant and meant.name not in ("unknown", "wake") else None
    return FreeSpeech(heard, aside=aside, nearest=nearest)
