"""What sentence embeddings would add to salience. It downloads all-MiniLM-L6-v2, and takes some minutes.

A ridge regression on 1,000 CNN stories corrects each sentence's expected ROUGE, once from its position alone and
once with its embedding and its likeness to the other sentences as well. The correction is added to the fitness.

pip install onnxruntime "tokenizers>=1" huggingface_hub scikit-learn
python benchmarks/embeddings.py
"""

from functools import cache
from time import perf_counter

import numpy as np
from common import corpus, duration, table
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession, SessionOptions
from quality import METRICS, measured
from sklearn.linear_model import RidgeCV
from tokenizers import Tokenizer

import evosum
from evosum_builtin.salience import salience

MODEL = "Xenova/all-MiniLM-L6-v2"
unpadded, options = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")), SessionOptions()
unpadded.padding = None
tokenizer = unpadded.compile()
options.intra_op_num_threads = 1
session = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)


@cache
def embedding(sentence):
    ids = np.array([tokenizer.encode(sentence).ids])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    vector = session.run(None, inputs)[0][0].mean(axis=0)
    return vector / np.linalg.norm(vector)


def features(document, expected, embedded):
    """A row for each sentence, scaled by its expected score, so that a correction is a share of that."""
    places = np.arange(len(document))
    columns = [np.ones(len(places)), places == 0, 2 / (2 + places), expected]
    if embedded:
        vectors = np.array(list(map(embedding, document.sentences)))
        cosines = vectors @ vectors.T
        earlier, later = np.tril(cosines, -1), np.triu(cosines, 1)
        columns += [cosines.mean(1), cosines[0], earlier.max(1), later.max(1), later.sum(1) / len(places), *vectors.T]
    return np.transpose(columns) * expected[:, None]


def fitted(records, embedded):
    algorithm, rows, errors = evosum.load_algorithm(), [], []
    for record in records:
        document = algorithm.read(record)
        expected = algorithm.prepare(document, evosum.Length(50)).objective.ratings(list(range(len(document))))
        scores = evosum.score_many(document.sentences, [record.references] * len(document), METRICS)
        rows.append(features(document, expected, embedded))
        errors.append([np.mean([score.recall for score in each.values()]) for each in scores] - expected)
    ridge = RidgeCV(np.logspace(-3, 2, 6), fit_intercept=False).fit(np.concatenate(rows), np.concatenate(errors))

    def fitness(problem):
        plain, sentences = salience(problem), list(range(len(problem.document)))
        expected = plain.ratings(sentences)
        # Half of it: sentences overlap, so together they earn less than apart.
        bonus = np.append(ridge.predict(features(problem.document, expected, embedded)) / 2, 0)
        return evosum.Objective(lambda extracts: plain.evaluate(extracts) + bonus[extracts].sum(1), plain.construct)

    return fitness


if __name__ == "__main__":
    training, news, duc = corpus("cnn-train", 1000), corpus("cnn-validation", 600), corpus("duc02")
    row = table("ROUGE-1 / ROUGE-2", "Correction", "CNN, F at 50 words", "DUC 2002, recall")
    started, longer = perf_counter(), ["algo/fitness=corrected", "algo.local_search.steps=12"]
    for label, embedded in (("position", False), ("position and embeddings", True)):
        evosum.register("fitness", "corrected", fitted(training, embedded))
        recall = measured(duc, "salience", 100, "cut", longer, part="recall")
        row(label, measured(news, "salience", 50, "cut", longer), recall)
    print(f"\nA sentence takes about {duration((perf_counter() - started) / embedding.cache_info().currsize)}.")
