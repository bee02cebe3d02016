# MA-SingleDocSum (Mendoza et al. 2014). Each of these operators has the paper's parameters as its defaults.
defaults:
  - preprocess: nltk
  - fitness: weighted
  - encoding: binary
  - initialisation: random
  - father: rank
  - mother: roulette
  - crossover: one_point
  - mutation: multi_bit
  - local_search: guided
  - replacement: restricted_competition
  - restart: on_convergence
  - stop: evaluations
  - order: document
  - _self_

population: 30
elite: 1
pool: 40
