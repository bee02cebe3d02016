name: permutation
end_marker: true
