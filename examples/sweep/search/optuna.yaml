# @package _global_
# Let Optuna choose two of MA-SingleDocSum's settings:
#   python -m evosum -m --config-dir examples/sweep +search=optuna
defaults:
  - override /algo: ma_singledoc
  - override /hydra/sweeper: optuna

returns: rouge-2.recall

hydra:
  sweeper:
    direction: maximize
    n_trials: 12
    n_jobs: 1
    sampler:
      seed: 0
    params:
      algo.fitness.weights.position: interval(0.05, 1)
      algo.mutation.rate: interval(0, 1)
