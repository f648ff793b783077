"""Moonshine base, a small encoder and decoder that spells out any English.

Beside another recogniser it is a second opinion, and without one it is the recogniser. Left to itself
it invents words in noise, repeats them and swears, so its search is bounded and leans on the vocabulary.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from voicehost.core.problem import Problem
from voicehost.core.samples import Samples
from voicehost.core.text import UNKNOWN, words
from voicehost.hearing.frames import FRAME, RATE
from voicehost.hearing.protocols import Names, Oddness, Recognised, Vocabulary
from voicehost.hearing.readings import ALTERNATIVES, Readings, ranked
from voicehost.hearing.recognisers.filters import brightener
from voicehost.system.native import require

REPO = "onnx-community/moonshine-base-ONNX"
FILES = ("tokenizer.json", "onnx/encoder_model_quantized.onnx", "onnx/decoder_model_merged_quantized.onnx")

_START, _END = 1, 2  # tokens
_HEADS, _HEAD_SIZE = 8, 52
_TOKENS_A_SECOND = 6  # nobody speaks faster
_LEVEL = 0.06
_SHORTEST = RATE  # samples; it was trained on nothing shorter
_SUREST = 0.95
_PARTIAL_EVERY = 40  # frames; each partial is a whole search

# Costs, in log likelihood.
_IN_WORDS = 0.5  # the weight of its opinion of a word; in a sentence it is trusted as the other is
_OWN_WORDS = 2.0  # the handicap of a reading that the other recogniser did not offer
_OTHER_LETTER = 0.4  # and for each letter by which it differs, since it favours all that it wrote itself
_GOOD_FIT = 1.0  # a word; a reading that fits this well needs no rival
_INVENTED = 1.6  # a token; what it makes of noise costs more than this
_TRUST = 0.75  # the two opinions share their mistakes, so their sum is too sure
_BETWEEN_NAMES = 0.7
_LOST_NAME = 4.0  # it seldom writes a name, and would make "then" of Ben
_STRANGE_WORD = 7.0
_STRANGE_PAIR = 1.5
_BEAM = 6.0
_PATHS = 6
_CHOICES = 300  # tokens looked at after each path
_READINGS = 8  # of a sentence, that are rescored
_AT_ONCE = 250  # steps of sound; each reading needs its own copy of them, which takes memory

Array = NDArray[np.float32]
Spelt = list[tuple[int, float]]  # the tokens as it would write them, and the most that each may cost


class _Network:
    def __init__(self, encoder: Path, decoder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # so that a recording always gives the same words
        options.log_severity_level = 4
        # Without this, the whole table of tokens is unpacked again for each token: five times the work.
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        # These two save 100 MB.
        options.add_session_config_entry("session.disable_prepacking", "1")
        options.enable_cpu_mem_arena = False
        self._decoder = onnxruntime.InferenceSession(decoder, options)
        self._encoder = onnxruntime.InferenceSession(encoder, options)
        self._past = [each.name for each in self._decoder.get_inputs() if each.name.startswith("past")]

    def encode(self, samples: Samples) -> Array:
        bright = np.convolve(samples, brightener(samples.reshape(-1, FRAME)), "same").astype(np.float32)
        levelled = bright * np.float32(_LEVEL / max(float(bright.std()), 1e-6))
        padded = np.pad(levelled, (0, max(0, _SHORTEST - len(samples))))
        sound: Array = self._encoder.run(None, {"input_values": padded[None]})[0]
        return sound

    def step(self, sound: Array, tokens: Sequence[Sequence[int]], past: dict[str, Array]) -> Array:
        """The cost of every token after each of `tokens`. `past` is brought up to date."""
        empty = np.zeros((len(tokens), _HEADS, 0, _HEAD_SIZE), np.float32)
        inputs = {
            "input_ids": np.array(tokens, np.int64),
            "encoder_hidden_states": np.repeat(sound, len(tokens), axis=0),
            "use_cache_branch": np.array([bool(past)]),
        }
        logits, *present = self._decoder.run(None, inputs | (past or dict.fromkeys(self._past, empty)))
        for name, value in zip(self._past, present, strict=True):
            if ".decoder." in name or name not in past:  # what it makes of the sound is worked out once
                past[name] = value
        costs: Array = logits
        for row in costs:  # in place, since these are large
            np.subtract(row.max(axis=-1, keepdims=True), row, out=row)
            row += np.log(np.exp(-row).sum(axis=-1, keepdims=True))
        return costs


class _Leaning:
    """What a text costs for straying from a vocabulary."""

    def __init__(self, phrases: tuple[str, ...]) -> None:
        self._pairs = {pair for phrase in set(phrases) for pair in pairwise(["", *words(phrase), ""])}
        self.words = {word for word, _ in self._pairs}
        self._beginnings = {word[:length] for word in self.words for length in range(len(word) + 1)}

    def cost(self, text: str, *, whole: bool) -> float:
        said = words(text)
        growing = said.pop() if said and not whole and (text[-1].isalnum() or text[-1] == "'") else ""
        strange = sum(not (word in self.words or word.isdigit()) for word in said)
        strange += not (growing in self._beginnings or growing.isdigit())
        pairs = pairwise(["", *said, *[""] * whole])
        odd = sum(pair not in self._pairs and not "".join(pair).isdigit() for pair in pairs)
        return _STRANGE_WORD * strange + _STRANGE_PAIR * odd


_leaning = lru_cache(maxsize=5)(_Leaning)


@dataclass(frozen=True)
class _Path:
    text: str = ""
    tokens: tuple[int, ...] = (_START,)
    sound: float = 0.0  # the network's cost
    cost: float = 0.0  # with the vocabulary's
    parent: int = 0


class Moonshine:
    def __init__(self, files: Sequence[Path]) -> None:
        from tokenizers import Tokenizer

        self._network = _Network(*files[1:])
        self._tokenizer = Tokenizer.from_file(str(files[0]))
        self._endings = [_END, *map(self._tokenizer.token_to_id, ".?!")]

    def start(self, vocabulary: Vocabulary, most: int = ALTERNATIVES) -> "_Decoding":
        return _Decoding(self, vocabulary)

    def prepare(self, vocabulary: Vocabulary) -> None:
        if vocabulary:
            _leaning(vocabulary)

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        return frozenset()

    def recognise(self, samples: Samples, vocabulary: Vocabulary) -> Readings:
        leaning = _leaning(vocabulary) if vocabulary else None
        paths = self._search(self._network.encode(samples), len(samples), leaning, _PATHS)
        # Readings are shown and said, so no word that it may have invented gets into them.
        masked = (
            [word if not leaning or word in leaning.words or word.isdigit() else UNKNOWN for word in said]
            for said in (words(path.text) for path in paths)
        )
        return _summed([(" ".join(said), path.cost) for said, path in zip(masked, paths, strict=True)])

    def rescore(self, samples: Samples, readings: Readings, article: Callable[[str], str]) -> Readings:
        """It expects "that" or "bad" to open a sentence, so a thing is also tried after its article."""
        ways = [dict.fromkeys([("", one.text), (article(one.text), one.text)]) for one in readings]
        tried = [way for each in ways for way in each]
        found = self._in_batches(self._network.encode(samples), [self._after(*way) for way in tried])
        costs = {way: cost for way, (cost, _) in zip(tried, found, strict=True)}
        return ranked(
            [
                (one.text, _TRUST * one.gap + _IN_WORDS * fmean(costs[way] for way in each))
                for one, each in zip(readings, ways, strict=True)
            ]
        )

    def retranscribe(
        self, samples: Samples, transcripts: Readings, names: Names, oddness: Oddness
    ) -> Readings:
        sound, offered = self._network.encode(samples), transcripts[:_READINGS]
        costs = self._costs(sound, [one.text for one in offered], names)
        both = [(one.text, one.gap + cost) for one, cost in zip(offered, costs, strict=True)]
        first, least = min(both, key=lambda pair: pair[1])
        # Left to itself, it is no good at one word.
        if " " in first and min(costs) > _GOOD_FIT * len(first.split()):
            own = self._own_words(sound, len(samples), first, names)
            own = [text for text in own if all(text != one.text for one in offered)]
            usual, *costs = self._costs(sound, [first, *own], names) if own else [0.0]
            for text, cost in zip(own, costs, strict=True):
                unlike = _OWN_WORDS + _OTHER_LETTER * Levenshtein.distance(first, text)
                both.append((text, least + unlike + cost - usual + oddness(text) - oddness(first)))
        named = names.given_in(offered[0].text)
        lost = [_LOST_NAME * max(0, named - names.given_in(text)) for text, _ in both]
        return ranked([(text, _TRUST * cost + more) for (text, cost), more in zip(both, lost, strict=True)])

    def _own_words(self, sound: Array, samples: int, other: str, names: Names) -> list[str]:
        paths = (it for it in self._search(sound, samples, None, 1) if it.sound < _INVENTED * len(it.tokens))
        said = filter(None, (words(path.text) for path in paths))
        return sorted(
            {text for own in said for text in (" ".join(own), _with_names(own, other.split(), names))}
        )

    def _costs(self, sound: Array, texts: Sequence[str], names: Names) -> list[float]:
        """It has seldom met the wake word or the players' names, so each counts as one choice in so many."""
        found = self._in_batches(sound, [self._spelt(text, names) for text in texts])
        # What was forgiven still tells Ben from Dan, between readings that name as many.
        counts = [sum(word.partition("'")[0] in names.ours for word in text.split()) for text in texts]
        least = {n: min(it[1] for it, m in zip(found, counts, strict=True) if m == n) for n in counts}
        return [
            cost + _BETWEEN_NAMES * (over - least[n]) for (cost, over), n in zip(found, counts, strict=True)
        ]

    def _in_batches(self, sound: Array, spelt: Sequence[Spelt]) -> list[tuple[float, float]]:
        size = max(1, _AT_ONCE // sound.shape[1])
        return [it for at in range(0, len(spelt), size) for it in self._forced(sound, spelt[at : at + size])]

    def _forced(self, sound: Array, spelt: Sequence[Spelt]) -> Iterator[tuple[float, float]]:
        """Each text's cost, and how much more it would be if its names were not forgiven."""
        longest = max(map(len, spelt))
        rows = [[_START, *(token for token, _ in one), *[_END] * (longest - len(one))] for one in spelt]
        for row, one in zip(self._network.step(sound, rows, {}), spelt, strict=True):
            costs = [(float(row[place, token]), most) for place, (token, most) in enumerate(one)]
            capped, ending = sum(map(min, costs)), -np.logaddexp.reduce(-row[len(one), self._endings])
            yield capped + float(ending), sum(cost for cost, _ in costs) - capped

    def _after(self, unsaid: str, text: str) -> Spelt:
        """The text after words that were not said, and so cost nothing."""
        free = [(token, 0.0) for token, _ in self._spelt(unsaid, Names())]
        return free + self._spelt(f"{unsaid} {text}", Names())[len(free) :]

    def _spelt(self, text: str, names: Names) -> Spelt:
        spelt: Spelt = []
        said, most = text.replace(UNKNOWN, "").split(), math.log(1 + len(names.ours))
        for place, word in enumerate(said):
            stem = word.partition("'")[0]
            written = word.capitalize() if not place or stem == "i" or stem in names else word
            written += "," * (len(names.given.intersection(said[place : place + 2])) == 2)
            tokens = self._tokenizer.encode(written, add_special_tokens=False).ids
            spelt += ((token, most / len(tokens) if stem in names.ours else math.inf) for token in tokens)
        return spelt

    def _search(self, sound: Array, samples: int, leaning: _Leaning | None, width: int) -> list[_Path]:
        """A beam search. A path that has not ended within the bound is a loop, and is dropped."""
        paths, past = [_Path()], dict[str, Array]()
        ended: list[_Path] = []
        for _ in range(4 + _TOKENS_A_SECOND * samples // RATE):
            costs = self._network.step(sound, [path.tokens[-1:] for path in paths], past)[:, 0]
            grown: list[_Path] = []
            for index, (path, row) in enumerate(zip(paths, costs, strict=True)):
                grown += self._grown(path, index, row, leaning)
            grown = sorted(grown, key=lambda path: path.cost)[:width]
            ended += (path for path in grown if path.tokens[-1] == _END)
            limit = min(path.cost for path in (*ended, *grown[:1])) + _BEAM
            before, paths = len(paths), [one for one in grown if one.tokens[-1] != _END and one.cost < limit]
            if not paths or len(ended) >= width:
                break
            if (parents := [path.parent for path in paths]) != list(range(before)):
                past = {name: value[parents] for name, value in past.items()}
        return ended

    def _grown(self, path: _Path, index: int, costs: Array, leaning: _Leaning | None) -> Iterable[_Path]:
        # It is told only of sound that is loud enough for speech, yet often hears nothing in one word.
        if not path.text:
            costs[_END] += _STRANGE_WORD
        likely = np.argpartition(costs, _CHOICES)[:_CHOICES]
        reach = costs.min() + (_STRANGE_WORD + _STRANGE_PAIR if leaning else _BEAM)
        for token in likely[costs[likely] <= reach].tolist():
            piece = self._tokenizer.id_to_token(token) or ""
            text = path.text + ("" if piece.startswith("<") else piece.replace("▁", " "))
            sound = path.sound + float(costs[token])
            straying = leaning.cost(text, whole=token == _END) if leaning else 0.0
            yield _Path(text, (*path.tokens, token), sound, sound + straying, index)


def _with_names(own: list[str], other: list[str], names: Names) -> str:
    """Its own words, but the other recogniser's where that one heard a name."""
    said: list[str] = []
    for _, start, end, first, last in SequenceMatcher(None, own, other, autojunk=False).get_opcodes():
        named = any(word.partition("'")[0] in names for word in other[first:last])
        said += other[first:last] if named else own[start:end]
    return " ".join(said)


def _summed(costs: Sequence[tuple[str, float]]) -> Readings:
    """ "Cat", "cat" and "Cat." are one reading, as likely as all three together."""
    chances: dict[str, float] = {}
    for text, cost in costs:
        chances[text] = chances.get(text, 0.0) + math.exp(-min(cost, 500))
    return ranked([(text, -math.log(chance)) for text, chance in chances.items()])


class _Decoding:
    """It cannot work on a stream, so the frames are only gathered."""

    def __init__(self, moonshine: Moonshine, vocabulary: Vocabulary) -> None:
        self._moonshine, self._vocabulary = moonshine, vocabulary
        self._frames: list[Samples] = []
        self._partial, self._partial_at = "", 0

    def feed(self, frames: Sequence[Samples]) -> None:
        self._frames += frames

    def partial(self) -> str:
        if len(self._frames) - self._partial_at >= _PARTIAL_EVERY:
            latest = np.concatenate(self._frames[-3 * _PARTIAL_EVERY :])
            readings = self._moonshine.recognise(latest, self._vocabulary)
            self._partial, self._partial_at = readings[0].text if readings else "", len(self._frames)
        return self._partial

    def finish(self) -> Recognised:
        return Recognised(self._moonshine.recognise(np.concatenate(self._frames), self._vocabulary), _SUREST)

    def cancel(self) -> None:
        pass


def load_moonshine(files: Sequence[Path]) -> Moonshine:
    require("onnxruntime", "tokenizers")
    try:
        return Moonshine(files)
    except Exception as error:  # neither library raises anything more exact
        raise Problem("hearing.broken_second", path=files[0].parents[2]) from error
