# The default: a short memetic search for the extract of highest expected ROUGE under a learned model.
defaults:
  - preprocess: standard
  - fitness: salience
  - encoding: binary
  - initialisation: seeded
  - father: tournament
  - mother: tournament
  - crossover: one_point
  - mutation: multi_bit
  - local_search: brief_climbing
  - replacement: generational
  - restart: none
  - stop: after_one_generation
  - order: document
  - _self_

population: 3
elite: 1
pool: null  # the greedy start reads all of a long document, where the best sentences alone would repeat each other
