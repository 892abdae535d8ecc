# ctc-4swipiexba
# The rules of "A Bit Of A Stretch", by gdc.
rules: [sudoku, zipper: purple lines]
ignore: purple circles
