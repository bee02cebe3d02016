"""The default summarizer: a learned estimate of ROUGE against a summary that nobody has written yet.

A document becomes a `text` of arrays, and then `features`. From those the `model`'s `network` predicts the gains
that the `objective` counts, less what `coherence` charges. `training` fits the model.
"""

from collections.abc import Iterable, Sequence

from evosum import Document, NonNegative, Objective, Problem, Registry


def salience(problem: Problem, *, model: str | None = None, coherence: NonNegative = 1.0) -> Objective:
    """Expected ROUGE, less `coherence` times a price for dangling sentences and scraps.

    `model` is a file from `evosum train`; by default, the one that ships with evosum.
    """
    from evosum_builtin.salience.model import load_model
    from evosum_builtin.salience.objective import expected_rouge

    return expected_rouge(problem, load_model(model), coherence)


def trainer(
    corpora: Sequence[Iterable[tuple[Document, Sequence[str]]]],
    model: str | None,
    from_scratch: bool,
    passes: int,
    seed: int,
) -> bytes:
    """Fit `model`, or random weights, to the corpora's reference summaries."""
    from evosum_builtin.salience.model import load_model
    from evosum_builtin.salience.training.trainer import train

    return train(corpora, None if from_scratch else load_model(model), passes, seed).to_bytes()


def register(registry: Registry) -> None:
    registry.add("trainer", "salience", trainer)
    registry.add("fitness", "salience", salience, trusted=True)
