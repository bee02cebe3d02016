"""Hill climbing over sampled moves."""

from evosum import Context, Count, Extracts, Floats, Probability, kernel, neighbours


def hill_climbing(
    extracts: Extracts,
    fitness: Floats,
    context: Context,
    *,
    steps: Count = 12,
    tries: Count = 8,
    focus: Probability = 0.7,
) -> tuple[Extracts, Floats]:
    """At each of `steps`, an agent takes the best of `tries` moves unless it is worse than staying."""
    for _ in range(steps):
        moves = neighbours(extracts, tries, context, focus)
        accept_best(moves, context.evaluate(moves), extracts, fitness)
    return extracts, fitness


@kernel
def accept_best(moves: Extracts, outcomes: Floats, extracts: Extracts, fitness: Floats) -> None:
    """Move each agent to the best of its rows of `moves`. An equal one is taken, to cross plateaus."""
    tries = len(moves) // len(extracts)
    for move in range(len(moves)):
        agent = move // tries
        if outcomes[move] >= fitness[agent]:
            fitness[agent] = outcomes[move]
            for column in range(moves.shape[1]):
                extracts[agent, column] = moves[move, column]
