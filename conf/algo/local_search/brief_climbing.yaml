name: hill_climbing
steps: 2
tries: 16
