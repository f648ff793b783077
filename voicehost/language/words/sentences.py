"""The thing that a sentence puts forward as an answer.

No list could hold every way of offering one. So each thing in the sentence is found, and those that
are denied, taken back or only spoken of are struck out. An answer is what stands alone after that.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from voicehost.core.grammar import toml
from voicehost.core.text import UNKNOWN, normal
from voicehost.language.words.lexicon import Sense, is_a, is_name, is_word, named, singular, synonyms, verb_of
from voicehost.language.words.sameness import are_rivals, is_kind, kind_names
from voicehost.language.words.wording import bare, has_lead_in, holds, phrases_of, unadorned

LONGEST = 40  # words; anything longer is a speech
_PAUSE = ","  # stands for any punctuation, and for words that were struck out
_PUNCTUATION = re.compile(r"(?<!\b\w)\.|[,;:!?…—–/()]| - ")


@dataclass(frozen=True)
class Offer:
    thing: str = ""
    refused: bool = False  # a negation, or a list
    passed: bool = False


@dataclass(frozen=True)
class _Mention:
    start: int
    end: int
    name: str


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    entry = toml("words/sentences")[kind]
    return re.compile(rf"(?<!\S)(?:{entry if isinstance(entry, str) else '|'.join(entry)})(?!\S)")


def _listed(kind: str, word: str) -> bool:
    return not {word, singular(word)}.isdisjoint(toml("words/sentences")[kind])


@cache
def _frame_words() -> frozenset[str]:
    groups = (
        "fillers",
        "articles",
        "openers",
        "loose",
        "passes",
        "tails",
        "negations",
        "joiners",
        "settings",
    )
    return frozenset(word for phrase in phrases_of(*groups) for word in phrase.split())


def _is_content(word: str) -> bool:
    grammar = (_listed(kind, word) for kind in ("vague", "small", "owners"))
    return word != _PAUSE and word not in _frame_words() and not any(grammar)


def _is_adjective(word: str) -> bool:
    return (_is_content(word) and (is_a(Sense.ADJECTIVE, word) or verb_of(word) != word)) or holds(
        word, "harmless"
    )


def _before(said: list[str], start: int) -> list[str]:
    """The words before a thing and its adjectives, back to the last pause."""
    while start and _is_adjective(said[start - 1]) and not _listed("errands", said[start - 1]):
        start -= 1
    return " ".join(said[:start]).rpartition(_PAUSE)[2].split()


def _is_counted(said: list[str], start: int) -> bool:
    return any(_listed("indefinite", word) for word in _before(said, start)[-1:])


def _spans(said: list[str], things: Collection[str]) -> Iterator[tuple[int, int]]:
    """Where a thing may be named: by a known name, or by another noun where one is due."""
    known = list(named(said, (*sorted(things), *sorted(kind_names()))))
    for start, end in known:
        name = " ".join(said[start:end])
        alone = {*said[:start], *said[end:]} <= {_PAUSE}
        doubtful = end - start == 1 and (name in _frame_words() or _listed("weak", name))
        closes = said[end : end + 1] in ([], [_PAUSE]) and has_lead_in(
            " ".join([*_before(said, start), name])
        )
        if not doubtful or alone or _is_counted(said, start) or closes:
            yield start, end
    for at, word in enumerate(said):
        if any(start <= at < end for start, end in known) or not _is_content(word):
            continue
        if any(end == at for _, end in known):  # the rest of a name: "car wash"
            due = _ends_a_name(said, at)
        else:
            noun = is_a(Sense.TANGIBLE, word) or not (is_word(word) or "'" in word or word.isdigit())
            due = noun and (_is_counted(said, at) or _is_alternative(said, at))
        if due or verb_of(word) in things:
            yield at, at + 1


def _ends_a_name(said: list[str], at: int) -> bool:
    word = said[at]
    if verb_of(word) != word or _listed("doing", word):
        return False
    # One that is more often a verb must close its clause: "a car wash", but not "kite works for me".
    closes = said[at + 1 : at + 2] in ([], [_PAUSE]) and singular(word) == word
    return is_a(Sense.MAINLY_NOUN, singular(word)) or (
        closes and is_a(Sense.NOUN, word) and not is_a(Sense.ADJECTIVE, word)
    )


def _is_alternative(said: list[str], at: int) -> bool:
    """Whether a word closes a clause as a thing would after "or", or after "no"."""
    link = " ".join(word for word in said[:at] if word != _PAUSE).rpartition(" ")[2]
    closes = said[at + 1 : at + 2] in ([], [_PAUSE])
    return closes and (holds(link, "joiners") or bool(_pattern("replacing").match(link)))


def _is_one_name(first: str, second: str) -> bool:
    plural = singular(first) != first and not first.endswith(toml("words/sentences")["possessive"])
    return singular(first) != singular(second) and not plural and not are_rivals(first, second)


def _mentions(said: list[str], things: Collection[str]) -> list[_Mention]:
    """Nouns side by side are one name: "car key" holds no car."""
    found: list[_Mention] = []
    for start, end in sorted(_spans(said, things)):
        last = found[-1] if found else None
        if (
            last
            and last.end == start
            and last.name.count(" ") < 2
            and _is_one_name(last.name, " ".join(said[start:end]))
        ):
            start = found.pop().start
        elif start and (not last or last.end < start) and _belongs(said, start, end):
            start -= 1
        found.append(_Mention(start, end, " ".join(said[start:end])))
    return found


def _belongs(said: list[str], start: int, end: int) -> bool:
    """Whether the word before a thing is part of its name: "mountain lion", "a police van"."""
    word, name = said[start - 1], " ".join(said[start - 1 : end])
    if not _is_content(word) or _listed("doing", word):
        return False
    if is_a(Sense.OTHER, name) or singular(name) in toml("words/sameness")["other_things"]:
        return True
    plain = holds(word, "harmless")
    return not plain and (
        is_a(Sense.KIND, name) or (is_a(Sense.MAINLY_NOUN, word) and _is_counted(said, start - 1))
    )


def _governor(said: list[str], mention: _Mention) -> str:
    """The nearest word before the thing that says what is done with it."""
    words = [word for word in _before(said, mention.start) if not _listed("small", word)]
    return words[-1] if words else ""


def _is_denied(said: list[str], mention: _Mention) -> bool:
    after = [word for word in said[mention.end :] if word != _PAUSE]
    if after and after[-1] in toml("words/sentences")["denials"] and not any(map(_is_content, after)):
        return True
    if _pattern("retractions").fullmatch(" ".join(after)):
        return True
    # "No, a cat" comes through a microphone without its comma.
    governor = _governor(said, mention)
    before = _before(said, mention.start)
    # Nor has "bus no car".
    parts = before[-1:] != [governor] or any(map(_is_content, before[-2:-1]))
    opens = governor in toml("words/sentences")["interjections"] and parts
    excepted = holds(" ".join(before[-3:]), "exceptions")
    return excepted or (holds(governor, "negations") and not opens)


def _is_subject(said: list[str], mention: _Mention) -> bool:
    """Whether the thing does or owns something: "the dog barked", "Grandma's got..."."""
    rules, after = toml("words/sentences"), " ".join(said[mention.end :])
    following = after.partition(" ")[0]
    if following in ("", _PAUSE) or _pattern("rounding_off").match(after):
        return False
    if _is_counted(said, mention.start) and has_lead_in(
        " ".join([*_before(said, mention.start), mention.name])
    ):
        return False
    if following in rules["objects"] and not _is_counted(said, mention.start):
        return True
    acted = (
        verb_of(following) != following
        and _is_content(following)
        and not _pattern("ongoing").match(following)
    )
    return acted or following in rules["doing"] or mention.name.endswith(rules["possessive"])


def _is_object(said: list[str], mention: _Mention) -> bool:
    """Whether the thing is someone's, or is wanted for something: "my pen", "start the clock"."""
    rules, before = toml("words/sentences"), _before(said, mention.start)
    verb, last = ["", "", *before][-2:]
    if last in rules["owners"]:
        return True
    if bare(" ".join([*before, mention.name])) == mention.name:
        return False
    handled = last in rules["definite"] and (
        verb in rules["places"] or (bool(verb) and _is_content(verb) and verb not in rules["doing"])
    )
    # Whatever is done with a thing, other than guessing, drawing or seeing it, is no offer.
    verbs = (word for word in reversed(before) if _is_verb(word) or verb_of(word) in rules["offering"])
    done = next(verbs, None)
    other = done is not None and verb_of(singular(done)) not in rules["offering"] and not _introduces(before)
    return handled or other or _governor(said, mention) in rules["errands"]


def _is_verb(word: str) -> bool:
    return is_a(Sense.VERB, verb_of(singular(word))) and not (is_name(word) or _listed("small", word))


def _introduces(before: list[str]) -> bool:
    """Whether these words end as a fresh guess begins, which speech marks with no pause: "...it's a"."""
    return bool(_pattern("introducing").search(" ".join(before)))


def _is_elsewhere(said: list[str], mention: _Mention) -> bool:
    """Whether its clause puts the thing in another time or place, or only compares someone with it."""
    before = " ".join(_before(said, mention.start))
    after = " ".join(said[mention.end :]).partition(_PAUSE)[0].strip()
    return bool(_pattern("not_offering").search(before) or _pattern("elsewhere").match(after))


def _agree(first: str, second: str) -> bool:
    return (
        singular(first) == singular(second) or singular(second) in synonyms(first) or is_kind(second, first)
    )


def _chosen(said: list[str], mentions: list[_Mention]) -> Offer:
    """Of several things, the one that the sentence comes to rest on."""
    kept = [mentions[0]]
    for last, mention in pairwise(mentions):
        between = " ".join(said[last.end : mention.start])
        link = _governor(said, mention)
        if _pattern("conclusions").search(between) and not holds(between, "choices"):
            kept = [mention]
        elif holds(between, "joiners") and not _agree(last.name, mention.name):
            if not holds(between, "choices") and last not in kept:  # "with a hat and a scarf"
                continue
            kept.append(mention)
        elif holds(between.partition(" ")[0], "contents"):
            if singular(last.name) in toml("words/guessing")["containers"]:
                kept[-1] = _Mention(last.start, mention.end, " ".join(said[last.start : mention.end]))
        elif _pattern("mild_corrections").search(between):
            kept = [mention]
        elif not (
            holds(link, "settings")
            or _pattern("remarks").search(between)
            or (link in said[last.end : last.end + 1] and _is_content(link))
        ):
            kept.append(mention)
    if all(_agree(one.name, other.name) for one, other in pairwise(kept)):
        return Offer(unadorned(kept[-1].name)[-1])
    return Offer(refused=True)


def _framed(said: list[str]) -> str:
    """A word or two that name no known thing, in a frame that leaves no doubt: "is it swimming"."""
    for clause in reversed(" ".join(said).split(_PAUSE)):
        name = unadorned(bare(clause))[-1].split()
        while name and _listed("vague", name[-1]):  # "girafe, dear"
            name.pop()
        if has_lead_in(clause) and 0 < len(name) <= 2 and all(map(_is_content, name)):
            noun = is_a(Sense.MAINLY_NOUN, name[-1]) or (
                is_a(Sense.NOUN, name[-1]) and verb_of(name[-1]) != name[-1]
            )
            if noun or not is_word(name[-1]):
                return " ".join(name)
    return ""


def _offer(text: str, things: Collection[str]) -> Offer:
    def struck(found: re.Match[str]) -> str:
        return found[0] if found[0] in things else _PAUSE

    said = _pattern("idle").sub(struck, _pattern("idioms").sub(struck, text)).split()
    spoken_of = (_is_subject, _is_object, _is_elsewhere)
    every = _mentions(said, things)
    mentions = [it for it in every if not any(test(said, it) for test in spoken_of)]
    standing = [it for it in mentions if not _is_denied(said, it)]
    # "Not a cat or a dog" denies both.
    for denied, after in pairwise(mentions):
        if denied not in standing and after in standing and holds(_governor(said, after), "joiners"):
            standing.remove(after)
    if standing:
        return _chosen(said, standing)
    if mentions:
        return Offer(refused=True)
    thing = _framed(said)
    if any(thing == it.name for it in every):  # it was struck out above
        thing = ""
    return Offer(thing, passed=not thing and bool(_pattern("passes").search(text)))


def offer(text: str, things: Collection[str] = ()) -> Offer:
    """What a sentence comes to, after its corrections. `things` are more names, in normal spelling."""
    said = f" {_PAUSE} ".join(filter(None, map(normal, _PUNCTUATION.split(text.replace(UNKNOWN, _PAUSE)))))
    if len(normal(said).split()) > LONGEST:
        return Offer(refused=True)
    # A hesitation parts nothing: "not a, um, cat".
    said = " ".join(_pattern("hesitations").sub("", said).split())
    said = _pattern("disclaimers").sub("", said).strip()
    starts = [found.end() for found in _pattern("corrections").finditer(said)]
    for start, end in reversed(list(pairwise([0, *starts, len(said)]))):
        part = _pattern("corrections").sub(_PAUSE, said[start:end])
        found = _offer(part, things)
        if found.thing or (found.refused and not _only_denies(part, said[:start], things)):
            return found
        if found.passed and (not start or holds(normal(part), "withdrawals")):
            return found
        name = bare(part)
        if start and name and " " not in name and _is_content(name) and not _is_adjective(name):
            return Offer(name)  # whatever it is, it replaces what went before
    return Offer()


def _only_denies(part: str, earlier: str, things: Collection[str]) -> bool:
    """Whether the end of a sentence rules out some other thing: "a kite, but it's not a tent"."""
    thing = _offer(_pattern("corrections").sub(_PAUSE, earlier), things).thing
    return bool(thing) and holds(part, "negations") and f" {thing} " not in f" {part} "


def answer_in(text: str, things: Collection[str] = ()) -> str | None:
    """The one thing that a sentence puts forward, in normal spelling. `things` are the pile's words."""
    plain = normal(text)
    if plain in things:
        return plain
    return None if plain in phrases_of("fillers") else offer(text, things).thing or None
