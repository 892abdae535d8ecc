# ctc-b8rfjJN6BL
# The rules of "Disjoint Groups Sudoku".
rules: [sudoku, disjoint-groups]
