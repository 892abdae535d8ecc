# ctc-R8fhNnT2HJ
# The rules of "Killer Look-and-say Islands", by Virtual.
define: |
  def says(cells, n):
      return sum(d == n % 10 for d in digit[cells]) == n // 10
  kind = unknown(["killer", "say", "both"], per=[cells[0] for cells in clued(either)])
  def either(cells: Cells, n: int):
      "A cage is a killer cage, a look-and-say cage, or both. Touching cages of one size are of different kinds."
      mine = kind[cells[0]]
      assert (sum(digit[cells]) == n and (distinct(digit[cells]) or mine == "both")) == (mine != "say")
      assert says(cells, n) == (mine != "killer")
      island = areas([c for other in clued(either) if len(other) == len(cells) for c in other])[cells[0]]
      assert distinct(kind[island])
rules: [sudoku, either]
