# ctc-z7ls0c722e
# The rules of "Warp Speed", by The Bard.
rules: [sudoku, anti-knight, whisper, thermo, quadruple, palindrome, cage]
ignore: outside text
