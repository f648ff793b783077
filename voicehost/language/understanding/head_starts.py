"""The transcripts that are likelier, at this table and at this moment, than their words make them."""

from functools import cache

from voicehost.core.grammar import Language
from voicehost.core.meanings import Expect, Speech
from voicehost.language.understanding import given_names
from voicehost.language.understanding.addressing import without_wake_word
from voicehost.language.understanding.examples import said_alone
from voicehost.language.understanding.free_speech import is_plain_form, marked_examples
from voicehost.language.understanding.intents import sentences_of

_PLAIN, _OURS, _STRAY = 2.5, 2.0, 3.0  # in log likelihood
_BRIEF = 4  # words


def head_start(text: str, listen: Expect) -> float:
    """People do say the plain forms, and at this table "Dan deserves" is likelier than "can deserves"."""
    ours = {*listen.names, *listen.teams}
    if "choose-game" in listen.contexts:
        ours |= {ways[0] for ways in sentences_of(listen.language)["lists"]["game"].values()}
    said = f" {text} ".replace("'", " ")
    return _as_usual(text, listen) + _OURS * sum(f" {it} " in said for it in ours) + _as_names(text, listen)


def _as_usual(text: str, listen: Expect) -> float:
    """A brief line has no other words to be known by. "Score please, referee" is "referee, score"."""
    rules, brief = listen.language.toml("words/hearing"), _brief(listen.language)
    if request := without_wake_word(text, listen):
        request = request.removeprefix(f"{rules['courtesy']} ").removesuffix(f" {rules['courtesy']}")
        asked = any(it not in rules["no_requests"] for it in brief.get(request, ()))
        return plainness(f"{listen.wake_word} {request}", listen) or _PLAIN * asked
    due = (meaning for context in listen.contexts for meaning in rules["awaited"].get(context, ()))
    return _PLAIN * any(it in brief.get(text, ()) for it in due)


@cache
def _brief(language: Language) -> dict[str, tuple[str, ...]]:
    """The brief examples, with their meanings."""
    found: dict[str, tuple[str, ...]] = {}
    for meaning, (text, *marks) in marked_examples(language):
        if not marks and len(text.split()) <= _BRIEF:
            found[text] = (*found.get(text, ()), meaning)
    return found


def _as_names(text: str, listen: Expect) -> float:
    if listen.speech is not Speech.ANYTHING:
        return 0.0
    stray = " " not in text and text not in _lone_replies(listen.language)  # "then", for Ben
    return given_names.head_start(text, listen.language) - _STRAY * stray


@cache
def _lone_replies(language: Language) -> frozenset[str]:
    remarks = language.toml("words/hearing")["introducing"]["remarks"]
    return given_names.known(language).union(said_alone(language), remarks)


def plainness(text: str, listen: Expect) -> float:
    """The head start of a plain form, in any phase; 0 for other words."""
    request = text.removeprefix(f"{listen.wake_word} ")
    if request == text or not is_plain_form(text, listen):
        return 0.0
    return _PLAIN * (2 if request in listen.language.toml("words/hearing")["commonest"] else 1)
