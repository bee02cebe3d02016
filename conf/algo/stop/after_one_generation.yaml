name: generations
limit: 1
