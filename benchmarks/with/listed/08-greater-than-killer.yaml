# ctc-8MH7NnDL4d
# The rules of "Greater-Than Killer Sudoku".
define: |
  def total(c):
      return sum(digit[[cells for cells in clued(cage) if c in cells][0]])
  def level(edge: Edge):
      assert total(edge[0]) == total(edge[1])
  def heavier(edge: Edge):
      assert total(edge[0]) > total(edge[1])
rules: [sudoku, cage, level: text "=", heavier: chevrons]
