# The topline GA with a local search, free to choose the order and the length of its summary.
defaults:
  - preprocess: standard
  - fitness: rouge
  - encoding: permutation_with_end
  - initialisation: random
  - father: tournament
  - mother: tournament
  - crossover: cycle
  - mutation: insertion
  - local_search: hill_climbing
  - replacement: generational
  - restart: none
  - stop: after_40000_evaluations
  - order: as_found
  - _self_

population: 30
elite: 1
pool: 200
