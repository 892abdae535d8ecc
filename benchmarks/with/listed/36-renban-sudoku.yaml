# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QCkBXLATwAIAmC5SgBgoGZ4yAlGAO
# The rules of "July 22, 2023: Renban Sudoku", by clover!.
rules: [sudoku, renban]
