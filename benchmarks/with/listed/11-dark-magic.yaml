# ctc-bhxcnaf8gg
# The rules of "Dark Magic", by Giesmania.
define: |
  def magic():
      "A box that is not in a corner of the grid is a magic square."
      for box in blocks(3, 3):
          if box in boxes and len(box & border) < 5:
              magic_square(box)
  def whole_thermo(line: Line):
      assert all(c in filled for c in line) and thermo(line)
rules: [deconstruction, magic, ratio, white-dot, little-killer, whole-thermo: thermos, all-different: diagonal]
