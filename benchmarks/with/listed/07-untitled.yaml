# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QCkBXLATwAIAmZSgBgovjJuZoFYRU
# The rules of "July 2, 2022: 00005", by Philip Newman.
digits: 0-5
define: |
  def gappy():
      "Every house has 1 to 5 once, and is otherwise 0. No two 0s are side by side."
      for house in rows + columns + outlines:
          assert all(sum(x == d for x in digit[house]) == 1 for d in range(1, 6))
      assert all(sum(digit[edge]) > 0 for edge in edges)
  def gappy_cage(cells: Cells, total: int):
      assert sum(digit[cells]) == total and distinct(x for x in digit[cells] if x > 0)
rules: [gappy, gappy-cage]
