budget:
  words: 30
  sentences: null
  ratio: null
  overflow: forbid
rouge:
  metrics:
  - rouge-1
  - rouge-2
  - rouge-l
  stem: true
  stop_words: null
  reference: pooled
  alpha: 0.5
  tokens: unicode
seed: 0
runs: 1
jobs: 1
scheduler: null
resume: false
returns: null
algo:
  preprocess:
    name: nltk
  fitness:
    name: weighted
    weights:
      position: 0.35
      title: 0.35
      length: 0.29
      cohesion: 0.005
      coverage: 0.005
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
    bit_rate: 0.3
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
  pool: 40
  name: ma_singledoc
dataset:
  name: sample
  path: null
  limit: 2
  references: null
