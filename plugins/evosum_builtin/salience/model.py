"""A trained model, and its file: a NumPy archive of plain arrays."""

import io
import zipfile
import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from evosum import ConfigError, Indices
from evosum_builtin.salience.features import Features
from evosum_builtin.salience.gram_features import Matrix
from evosum_builtin.salience.network import LAYERS, WORD, Network, Weights
from evosum_builtin.salience.text import Text

FORMAT = 1  # rises with any change to the features or the network
SHIPPED = Path(__file__).with_name("model.npz")
# What a prediction means: a gram's log odds of being in a summary of `length` words more than k times, for k below
# REPEATS, are odds[0] + log(length / USUAL_LENGTH) - exp(min(odds[1], STEEPEST)) * log(1 + k).
REPEATS, USUAL_LENGTH, STEEPEST = 12, 100, 3
SLOTS = 1 << 17  # of the vocabulary's table; no two of its terms share one
FOREIGN, RARE = 0, 1  # the word vectors for a text in another language, and for a word outside the vocabulary


class Model:
    """`vocabulary` holds the terms, which are hashes, of the common words of one `language`."""

    def __init__(self, weights: Weights, vocabulary: Indices, language: str) -> None:
        self.weights, self.vocabulary, self.language = weights, vocabulary, language
        self.network = Network(weights)
        self._terms = np.concatenate(([-1, -1], vocabulary))
        self._entries = np.full(SLOTS, RARE, np.int32)
        self._entries[vocabulary % SLOTS] = np.arange(RARE + 1, len(self._terms))

    def entries(self, text: Text, features: Features) -> Indices:
        """Each unigram's row among the word vectors."""
        grams = features.grams
        if text.language != self.language:
            return np.full(grams.unigrams, FOREIGN, np.int32)
        terms = text.terms.take(grams.firsts[: grams.unigrams])
        entries = self._entries.take(terms & SLOTS - 1)
        entries[self._terms.take(entries) != terms] = RARE
        return entries

    def predict(self, text: Text, features: Features) -> Matrix:
        return np.concatenate(self.network.forward(features, self.entries(text, features)))

    def to_bytes(self) -> bytes:
        file, arrays = io.BytesIO(), {name: each.astype(np.float16) for name, each in self.weights.items()}
        np.savez(file, allow_pickle=False, format=FORMAT, language=self.language, vocabulary=self.vocabulary, **arrays)
        return file.getvalue()


def load_model(path: str | Path | None = None) -> Model:
    """The model in a file, read once for as long as the file stays the same. By default, the shipped one."""
    if path is None:
        return _read(SHIPPED)
    file = Path(path).expanduser().absolute()
    if not file.is_file():
        raise ConfigError(f"{path}: no such model file (algo.fitness.model); `evosum train` writes one")
    return _read(file, file.stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _read(file: Path, _edited: int = 0) -> Model:
    damaged = ConfigError(f"{file}: not a salience model, or a damaged one; `evosum train` writes one")
    try:
        with file.open("rb") as stream, np.lib.npyio.NpzFile(stream) as arrays:
            if (version := int(arrays["format"])) != FORMAT:
                advice = "upgrade evosum" if version > FORMAT else "train it again"
                raise ConfigError(f"{file}: a model of format {version}, but this evosum reads {FORMAT}; {advice}")
            vocabulary, language = arrays["vocabulary"].astype(np.int64), str(arrays["language"])
            shapes = {name: (inputs + 1, outputs) for name, (inputs, outputs) in LAYERS.items()}
            shapes["words"] = (len(vocabulary) + RARE + 1, WORD)
            weights = {name: arrays[name].astype(np.float32, order="C") for name in shapes}
    except ConfigError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, EOFError, RuntimeError) as error:
        raise damaged from error
    if vocabulary.ndim != 1 or not all(
        each.shape == shapes[name] and np.isfinite(each).all() for name, each in weights.items()
    ):
        raise damaged
    return Model(weights, vocabulary, language)
