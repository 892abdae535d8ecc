# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8SIHoAmABmIGZ4ACAeQFc1IATGKgZT
# The rules of "9/20/23: Outside Sudoku", by clover!.
define: |
  def near_the_edge(view: Outside, wanted: list[int]):
      "The digits outside are among the nearest three."
      contains(view[:3], wanted)
rules: [sudoku, near-the-edge]
