"""Training labels for an extractive model: a line of JSON for each document, with a 0 or 1 for each sentence."""

import json

import evosum
from evosum.datasets import Unreadable, load_dataset

algorithm = evosum.load_algorithm("topline_exact", ["algo.fitness.metrics=[rouge-1,rouge-2]"])

# For a corpus of your own: load_dataset(evosum.default_registry(), "jsonl", path="train.jsonl")
for record in load_dataset(evosum.default_registry(), "sample"):
    if isinstance(record, Unreadable):
        raise SystemExit(record.message)
    document = algorithm.read(record)
    solution = algorithm.prepare(document, evosum.Length(sentences=3), record.references).run()
    labels = [int(index in solution.indices) for index in range(len(document))]
    row = {"id": record.id, "labels": labels, "optimal": solution.optimal, "sentences": document.sentences}
    print(json.dumps(row))
