# @package _global_
# Ten model-written articles on invented subjects, with two references each.
dataset:
  name: sample
  path: null
  limit: null  # only the first N documents
  references: null  # only the first N references of each
