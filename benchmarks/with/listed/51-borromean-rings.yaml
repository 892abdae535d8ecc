# ctc-sudoku_78hbnfQjPm
# The rules of "Borromean Rings", by Allagem.
rules: [sudoku, cage, parity-line: orange lines, whisper: yellow lines, region-sum]
