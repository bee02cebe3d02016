"""Handing corpora to the plugin that trains an algorithm's fitness."""

import warnings
from collections.abc import Iterator, Sequence

from evosum.errors import ConfigError, InputError
from evosum.experiments.experiment import Experiment
from evosum.progress import with_progress
from evosum.registry import Entry, default_registry
from evosum.text import Document, Record


def find_trainer(experiment: Experiment) -> Entry:
    trainers = {entry.name: entry for entry in default_registry().entries("trainer")}
    if (fitness := experiment.settings["algo"]["fitness"]["name"]) not in trainers:
        raise ConfigError(f"the fitness '{fitness}' has no model to train; valid choices: {', '.join(trainers)}")
    return trainers[fitness]


def train(
    trainer: Entry, experiment: Experiment, corpora: Sequence[Sequence[Record]], from_scratch: bool, passes: int
) -> bytes:
    """The content of the model's file."""

    def documents(records: Sequence[Record]) -> Iterator[tuple[Document, tuple[str, ...]]]:
        for record in with_progress(records, len(records)):
            try:
                yield experiment.algorithm.read(record), record.references
            except InputError as error:
                warnings.warn(f"left out {error}", stacklevel=2)

    model = experiment.settings["algo"]["fitness"].get("model")
    return trainer.function(list(map(documents, corpora)), model, from_scratch, passes, experiment.seed % 2**64)
