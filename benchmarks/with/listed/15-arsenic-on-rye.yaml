# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QEEAnMGAOwgGMACAe1KoCUBPOVAQw
# The rules of "Arsenic on Rye", by BremSter and randall.
rules: [sudoku, cage, sandwich]
