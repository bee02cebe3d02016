"""The default summarizer: a learned estimate of ROUGE against a summary that nobody has written yet.

A document passes through `punctuation`, `features`, `network` and `objective`, in that order.
"""

from evosum import Objective, Problem, Registry


def salience(problem: Problem, *, model: str | None = None) -> Objective:
    """Expected ROUGE. `model` is a file from `evosum train`; by default, the one that ships with evosum."""
    from evosum_builtin.salience.model import load_model
    from evosum_builtin.salience.objective import ExpectedRouge

    return ExpectedRouge(problem, load_model(model))


def register(registry: Registry) -> None:
    registry.add("fitness", "salience", salience, trusted=True)
