# For labelling a corpus: the greedy extract, improved by one generation of the memetic topline.
defaults:
  - topline_memetic
  - override initialisation: greedy
  - override local_search: brief_climbing
  - override stop: after_one_generation
  - _self_

population: 2
pool: null
