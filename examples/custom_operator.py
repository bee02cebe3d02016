"""Register an operator from a script, and run it against the paper's in two worker processes."""

import evosum


def swap(genomes, context, *, rate: evosum.Probability = 0.5):
    """Swap an early gene, which is likely to be in the summary, with any other."""
    for genome in genomes:
        if context.rng.random() < rate:
            early, other = context.rng.integers([min(5, len(genome)), len(genome)])
            genome[[early, other]] = genome[[other, early]]
    return genomes


evosum.register("mutation", "swap", swap, encodings=["permutation"])

if __name__ == "__main__":
    for mutation in ("insertion", "swap"):
        settings = ["algo=topline_ga", "algo.population=20", "algo.stop.limit=15", "jobs=2"]
        metrics = evosum.run_experiment([*settings, f"algo/mutation={mutation}"])
        print(f"{mutation}: ROUGE-1 F {metrics['scores']['rouge-1']['f']:.4f}")
