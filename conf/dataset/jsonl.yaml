# @package _global_
# Your corpus, as JSON Lines or CSV.
dataset:
  name: jsonl
  path: null  # a file, or a folder of them
  limit: null  # only the first N documents
  references: null  # only the first N references of each
  columns:  # your names for the fields; null finds the usual ones
    id: null
    title: null
    text: null
    sentences: null
    documents: null
    references: null
    language: null
    query: null
