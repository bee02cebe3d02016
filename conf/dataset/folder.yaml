# @package _global_
# Your documents, one to a file.
dataset:
  name: folder
  path: null
  limit: null  # only the first N documents
  references: null  # only the first N references of each
  reference_folder: null  # null: the subfolder 'references', if there is one
