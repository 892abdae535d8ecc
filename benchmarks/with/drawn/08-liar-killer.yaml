# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QCkBXLATwAIAmAdmUoAYKL4yAZCAQ
# The rules of "July 27, 2022: Liar Killer", by clover!.
define: |
  def one_liar(cells: Cells, total: int):
      "Cages have no repeats, and just one in each box shows a wrong total."
      assert distinct(digit[cells]) and (sum(digit[cells]) != total) == (cells[0] in liars)
  firsts = [cells[0] for cells in clued(one_liar)]
  liars = [unknown(firsts & box) for box in boxes if firsts & box]
rules: [sudoku, one-liar]
