"""The default summarizer: a learned estimate of ROUGE against a summary that nobody has written yet.

A document passes through `punctuation`, `features`, `network` and `objective`, in that order.
"""

from collections.abc import Iterable, Sequence

from evosum import Document, Objective, Problem, Registry


def salience(problem: Problem, *, model: str | None = None) -> Objective:
    """Expected ROUGE. `model` is a file from `evosum train`; by default, the one that ships with evosum."""
    from evosum_builtin.salience.model import load_model
    from evosum_builtin.salience.objective import ExpectedRouge

    return ExpectedRouge(problem, load_model(model))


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
