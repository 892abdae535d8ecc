# ctc-sudoku_dffJr73j2F
# The rules of "Fill-a-Renban", by SSG.
define: |
  rooms = split(grid, most=9)
  def runs_of_digits():
      "Touching rooms differ in size. Each holds a run of digits with its size among them."
      assert all(len(rooms[a]) != len(rooms[b]) for a, b in edges if not joined(rooms, a, b))
      assert all(len(room) in digit[room] and distinct(digit[room]) and consecutive(digit[room]) for room in rooms)
  def sized(c: Cell):
      assert digit[c] == len(rooms[c])
  def wall(edge: Edge):
      assert not joined(rooms, edge[0], edge[1])
rules: [sudoku, runs-of-digits, sized: givens, wall: borders]
