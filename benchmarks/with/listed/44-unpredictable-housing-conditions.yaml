# ctc-sudoku_NqDbQ8QTG2
# The rules of "Unpredictable Housing Conditions", by rockratzero.
define: |
  def one_strays(view: Outside, wanted: list[int]):
      "One of the digits outside is in the middle box of its line, and the rest are in the nearest."
      assert sum(d in digit[view[3:6]] for d in wanted) == 1 and all(d in digit[view[:6]] for d in wanted)
rules: [sudoku, odd, one-strays]
