# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QCkA3gJwFsIA7CAcwEMKATYkVWgVz
# The rules of "Jörminigandr", by Bill Murphy.
rules: [sudoku, region-sum]
