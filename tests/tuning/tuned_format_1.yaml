# Written by evosum 0.1.0: "evosum tune -o tuned_format_1.yaml --method weights --trials 20 algo/preprocess=standard --force"
format: 1
defaults:
- _self_
- preprocess: null
- fitness: null
- encoding: null
- initialisation: null
- father: null
- mother: null
- crossover: null
- mutation: null
- local_search: null
- replacement: null
- restart: null
- stop: null
- order: null
preprocess:
  name: standard
fitness:
  name: weighted
  weights:
    position: 0.202
    title: 0.095
    length: 0.262
    cohesion: 0.353
    coverage: 0.088
  idf: paper
encoding:
  name: binary
initialisation:
  name: random
father:
  name: rank
  pressure: 2.0
mother:
  name: roulette
crossover:
  name: one_point
mutation:
  name: multi_bit
  rate: 0.4
  bit_rate: 0.1
local_search:
  name: guided
  rate: 1.0
  steps: 4
  tries: 2
  focus: 0.7
  regularisation: 0.5
  penalise: lowest
replacement:
  name: restricted_competition
  group: 4
restart:
  name: on_convergence
  tolerance: 0.05
  share: 0.9
  keep: 1
stop:
  name: evaluations
  limit: 1600
order:
  name: document
population: 30
elite: 1
pool: 80
