"""A sentence as a vector: sentences that mean much the same lie close together."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

_BATCH = 64
_LONGEST = 64  # tokens


class Encoder:
    def __init__(self, network: Path, tokenizer: Path, *, threads: int = 1) -> None:
        """With 0 `threads`, all the cores."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 3
        self._network = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST)

    def encode(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a row. Sentences of one length go together, so that none needs padding."""
        tokens = [self._tokenizer.encode(sentence).ids for sentence in sentences]
        by_length = defaultdict(list)
        for place, row in enumerate(tokens):
            by_length[len(row)].append(place)
        rows: dict[int, NDArray[np.float32]] = {}
        for places in by_length.values():
            for start in range(0, len(places), _BATCH):
                batch = places[start : start + _BATCH]
                ids = np.array([tokens[place] for place in batch], np.int64)
                inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
                rows.update(zip(batch, self._network.run(None, inputs)[0].mean(axis=1), strict=True))
        vectors = np.array([rows[place] for place in range(len(tokens))], np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
