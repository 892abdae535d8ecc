# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QEYAGAeiOICZz4ARCAMzpgCcYA7AY
# The rules of "10/10/22:Difference or Greater", by clover!.
define: |
  def gap_or_larger(edge: Edge, n: int):
      "A dot shows the difference of its digits, or the larger of them."
      assert n in [max(digit[edge]) - min(digit[edge]), max(digit[edge])]
rules: [sudoku, gap-or-larger]
