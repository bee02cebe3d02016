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
    name: standard
  fitness:
    name: earliness
  method:
    name: opening
  order:
    name: document
  name: lead
dataset:
  name: sample
  path: null
  limit: 2
  references: null
