# ctc-qkrzgnhqew
# The rules of "Clone Squares", by Scojo.
define: |
  def clone_sets():
      "The nine 3x3 blocks fall into three sets of three that hold the same digits in the same places."
      for block in usual_boxes():
          assert sum(digit[block] == digit[other] for other in usual_boxes()) in [3, 6, 9]
rules: [sudoku, clone-sets]
