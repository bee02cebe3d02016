"""Hill climbing over sampled moves."""

from evosum import Context, Count, Extracts, Floats, Probability, copy_row, kernel, neighbours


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
        if not context.evaluations_left:
            break
        moves = neighbours(extracts, tries, context, focus)
        accept_best(moves, context.evaluate(moves), extracts, fitness)
    return extracts, fitness


@kernel
def accept_best(moves: Extracts, outcomes: Floats, extracts: Extracts, fitness: Floats) -> None:
    """Move each agent to the best of its rows of `moves`. An equal one is taken, to cross plateaus."""
    tries = len(moves) // len(extracts)
    for agent in range(len(extracts)):
        chosen, highest = -1, fitness[agent]
        for move in range(agent * tries, (agent + 1) * tries):
            if outcomes[move] >= highest:
                chosen, highest = move, outcomes[move]
        if chosen >= 0:
            fitness[agent] = highest
            copy_row(moves, chosen, extracts, agent)
