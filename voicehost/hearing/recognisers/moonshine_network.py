"""Moonshine's encoder, decoder and tokens."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicehost.core.samples import Samples
from voicehost.hearing.frames import FRAME, RATE
from voicehost.hearing.recognisers.filters import brightener

START, END = 1, 2  # tokens
_HEADS, _HEAD_SIZE = 8, 52
_LEVEL = 0.06
_SHORTEST = RATE  # samples; it was trained on nothing shorter

Array = NDArray[np.float32]


class Network:
    def __init__(self, tokenizer: Path, encoder: Path, decoder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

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
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._endings = np.array([END, *map(self._tokenizer.token_to_id, ".?!")])

    def tokens(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def piece(self, token: int) -> str:
        piece: str = self._tokenizer.id_to_token(token) or ""
        return "" if piece.startswith("<") else piece.replace("▁", " ")

    def ending(self, costs: Array) -> float:
        """The cost of stopping here, with or without a full stop."""
        return -float(np.logaddexp.reduce(-costs[self._endings]))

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
