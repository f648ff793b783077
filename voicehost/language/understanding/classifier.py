"""How well a sentence fits each meaning. The model is fetched, and the weights are learnt, once."""

import hashlib
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from platformdirs import user_cache_path

from voicehost.core.grammar import Language, listed
from voicehost.core.problem import Problem
from voicehost.language.understanding.examples import grams, word_counts
from voicehost.system import models, native

MODEL = "Xenova/all-MiniLM-L6-v2"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")

# A log score for each meaning; none if there is no model.
Classify = Callable[[str], Mapping[str, float]]


def weights_of(language: Language) -> Path:
    """Named after the examples and the code that learns from them, so that a change is learnt afresh."""
    sources = [Path(__file__).with_name(f"{name}.py") for name in ("examples", "training")]
    sources += (path for folder in language.folders for path in sorted(folder.glob("*/examples/*.toml")))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    return user_cache_path("voicehost", appauthor=False) / f"meanings-{digest[:16]}.npz"


def prepare(language: Language, announce: Callable[[str], None]) -> list[Path]:
    """The weights and the model's files, fetched and learnt if need be. Raises a Problem."""
    weights = weights_of(language)
    native.require("onnxruntime", "tokenizers")
    files = models.fetch(MODEL, FILES, language.line("meanings.model"), announce)
    if not weights.exists():
        announce(language.line("meanings.learning"))
        program = [sys.executable, "-m", f"{__package__}.training", weights, *files, *language.folders]
        run = subprocess.run(list(map(str, program)), stdin=subprocess.DEVNULL, capture_output=True)
        if run.returncode:
            cause = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise Problem("meanings.unlearnt", cause=cause)
    return [weights, *files]


@cache
def _load(weights: Path, network: Path, tokenizer: Path) -> Classify:
    import numpy as np  # the plain forms need none of this

    from voicehost.language.understanding.encoder import Encoder

    with np.load(weights) as file:
        learnt = dict(file)
    encoder, meanings = Encoder(network, tokenizer), learnt["meanings"].tolist()
    rows = {gram: row for row, gram in enumerate(learnt["grams"].tobytes().decode().split("\n"))}
    rarest = learnt["rarities"].max()

    @lru_cache(maxsize=256)
    def classify(sentence: str) -> dict[str, float]:
        said = grams(sentence)
        known = [rows[gram] for gram in said if gram in rows]
        rarities = learnt["rarities"][known]
        # Strange words count toward the length, so that a few familiar ones do not decide a long line.
        length = np.sqrt((rarities**2).sum() + (len(said) - len(known)) * rarest**2 / 4)
        scores = learnt["senses"] @ encoder.encode([sentence])[0] + learnt["biases"]
        scores -= rarities / length @ learnt["costs"][known] * learnt["step"]
        return dict(zip(meanings, scores.tolist(), strict=True))

    return classify


def _opened(files: list[Path]) -> Classify:
    try:
        return _load(*files)
    except Exception as error:  # neither library raises anything more exact
        raise Problem("doctor.meanings_damaged", paths=listed(file.resolve() for file in files)) from error


class Classifier:
    """Loads when first needed. If it cannot, it says once what is missing, and then knows no meanings."""

    def __init__(self, language: Language, announce: Callable[[str], None]) -> None:
        self._language, self._announce = language, announce
        self._classify: Classify | None = None
        self._loading = threading.Lock()

    def __call__(self, sentence: str) -> Mapping[str, float]:
        return self._loaded()(sentence)

    def get_ready(self, *, ahead: bool) -> None:
        """Learn now, rather than in mid-game. With `ahead`, also load while the host says hello."""
        if not weights_of(self._language).exists():
            self._loaded()
        if ahead:
            threading.Thread(target=self._warm_up).start()

    def _warm_up(self) -> None:
        word_counts(self._language)  # or the first line would wait for it, with its timer already running
        self._loaded()

    def _loaded(self) -> Classify:
        with self._loading:
            if self._classify is None:
                try:
                    self._classify = _opened(prepare(self._language, self._announce))
                except Problem as problem:
                    self._announce(self._language.line("meanings.missing", cause=problem))
                    self._classify = lambda _: {}
            return self._classify
