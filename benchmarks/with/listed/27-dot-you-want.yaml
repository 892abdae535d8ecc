# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QBEB7NAAgE1CBXEgdQEMA7UgWTlTs
# The rules of "Dot You Want Me", by Bill Murphy.
rules: [sudoku, difference]
