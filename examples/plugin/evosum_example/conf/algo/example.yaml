# MA-SingleDocSum on permutations, with this package's mutation and local search, and a sixth feature.
defaults:
  - ma_singledoc
  - override encoding: permutation
  - override crossover: cycle
  - override mutation: reverse
  - override local_search: first_improvement
  - _self_

fitness:
  weights:
    numbers: 0.1
