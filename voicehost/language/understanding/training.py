"""Learns the classifier's weights. It is a program of its own, so that its memory is given back."""

import io
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from voicehost.core.grammar import Language
from voicehost.language.understanding.encoder import Encoder
from voicehost.language.understanding.examples import examples, grams
from voicehost.system.files import replace_whole

_SCALE = 6  # of the unit vectors; the larger, the closer the fit to the examples
_BY_SENSE, _BY_WORDS = 0.6, 0.8  # shares of the two opinions, set so that the probabilities are honest


def train(language: Language, encoder: Encoder) -> bytes:
    meanings, sentences = zip(*examples(language), strict=True)
    by_sense = LogisticRegression(tol=1e-3).fit(encoder.encode(sentences) * _SCALE, meanings)
    counter = TfidfVectorizer(analyzer=grams, min_df=2)
    by_words = MultinomialNB(alpha=0.03, fit_prior=False).fit(counter.fit_transform(sentences), meanings)
    costs = -by_words.feature_log_prob_.T * _BY_WORDS
    step, file = costs.max() / 255, io.BytesIO()
    np.savez(
        file,
        meanings=by_sense.classes_,
        senses=(by_sense.coef_ * _SCALE * _BY_SENSE).astype(np.float32),
        biases=by_sense.intercept_ * _BY_SENSE,
        grams=np.frombuffer("\n".join(counter.get_feature_names_out()).encode(), np.uint8),
        rarities=counter.idf_,
        costs=(costs / step).round().astype(np.uint8),  # a byte each, since there are millions
        step=step,
    )
    return file.getvalue()


if __name__ == "__main__":
    weights, network, tokenizer, *folders = map(Path, sys.argv[1:])
    replace_whole(weights, train(Language("", tuple(folders)), Encoder(network, tokenizer, threads=0)))
