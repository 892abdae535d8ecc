# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QFYB6ARgGZCAmU_2BAAgGkA7AQwAc
# The rules of "5/13/23: Knapp Daneben Killer", by clover!.
rules: [sudoku, off-by-one cage]
