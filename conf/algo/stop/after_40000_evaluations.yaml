name: evaluations
limit: 40000
