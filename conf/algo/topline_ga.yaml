# The topline GA (Rojas-Simón et al. 2018). The operators are the paper's; the parameters are ours.
defaults:
  - preprocess: standard
  - fitness: rouge
  - encoding: permutation
  - initialisation: random
  - father: tournament
  - mother: tournament
  - crossover: cycle
  - mutation: insertion
  - local_search: none
  - replacement: generational
  - restart: none
  - stop: generations
  - order: as_found
  - _self_

population: 1000
elite: 1
pool: 200
