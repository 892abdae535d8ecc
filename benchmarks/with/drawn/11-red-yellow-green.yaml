# ctc-uz0380wkfg
# The rules of "Red-Yellow-Green", by Sumanta (Anu).
rules: [sudoku, thermo, whisper, renban]
ignore: blue lines
