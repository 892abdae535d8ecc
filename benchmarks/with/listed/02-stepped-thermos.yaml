# ctc-g21db32fo4
# The rules of "Stepped Thermos", by Aad van de Wetering.
define: |
  def no_run_of_three():
      "Three cells side by side in one box are never a run of consecutive digits."
      for trio in blocks(1, 3) + blocks(3, 1):
          assert not (boxes[trio[0]] == boxes[trio[2]] and consecutive(digit[trio]))
rules: [sudoku, thermo, no-run-of-three]
