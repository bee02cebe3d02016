defaults:
  - _self_
  - algo: salience
  - dataset: sample
  - override hydra/job_logging: none

budget:
  words: 100
  sentences: null  # this or `ratio`, if set, takes the place of `words`
  ratio: null
  overflow: forbid  # or cut: the last sentence may run over, and the scorer cuts at the budget

rouge:
  metrics: [rouge-1, rouge-2, rouge-l]
  stem: true
  stop_words: null  # a file with one on each line
  reference: pooled  # or best
  alpha: 0.5
  tokens: unicode  # or perl

seed: 0
runs: 1  # independent runs on each document
jobs: 1  # worker processes; -1 for one on each core
scheduler: null  # the address of a Dask scheduler, to run on its workers
resume: false  # finish the run that was begun in hydra.run.dir
returns: null  # the score that a sweeper optimises, such as rouge-2.recall; null: the first metric's F

hydra:
  # The run writes its own config.yaml. Hydra's copy would replace an earlier run's before that could be refused.
  output_subdir: null
  run:
    dir: outputs/${now:%Y-%m-%d}/${now:%H-%M-%S.%f}
  sweep:
    dir: multirun/${now:%Y-%m-%d}/${now:%H-%M-%S.%f}
  hydra_logging:
    handlers:
      console:
        stream: ext://sys.stderr  # standard output is for results
  job:
    name: evosum
    chdir: false
