# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QHkBjNAOgAIAmABmUqooGZ4yA5GCA
# The rules of "Oct. 20, 2023: Neighbor Sums", by clover!.
rules: [sudoku, pair-sum: white dots]
