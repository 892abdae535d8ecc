# ctc-cum7kp045w
# The rules of "Big Latin Y²", by Kaktuslav.
define: |
  def balanced(cells: Cells):
      "A cage's shaded digits total the same as its unshaded ones."
      assert sum(digit[cells & shaded]) == sum(digit[cells & unshaded])
rules: [latin, yin-yang, balanced, same-digit: diamonds]
answer: digits
