# Sudoku with a whisper line whose strength is hidden in each box (rules by Sudokujoker).
#
# This is a finished puzzle. Change it, and ask:
#   gridwright solve FILE                          is it still unique?
#   gridwright generate FILE --keep -o done.yaml   finish it for me
#   gridwright generate FILE --size 9x9 -o new.yaml
title: Region Whispers
notes: The ruleset was invented by Sudokujoker.
size: 6x6
rules:
  - sudoku
  # Each box on the line has a hidden value of 2 or more, no two alike, and neighbours on the line differ by at least
  # the value of each box that they stand in. So on 6x6 a line can take steps in four boxes at most.
  # r6c5 is row 6, column 5. Steps may be diagonal. A further stroke that starts on the line is a branch.
  - region-whispers:
      - r3c4 r4c4 r5c4 r5c5 r5c6 r4c6 r3c6 r2c6 r2c5 r1c5 r1c4 r1c3 r2c2
# At least one given is needed: the line cannot tell high digits from low ones.
givens: |
  . . . . . .
  . . . . . .
  . . 6 4 . .
  . . . . . .
  3 . . . . .
  . . . . . .
answer: [digits]  # the boxes' values only have to exist
code: row 1  # the solution code for Logic Masters Deutschland
