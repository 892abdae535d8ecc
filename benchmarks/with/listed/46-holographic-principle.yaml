# ctc-e27trjd6zv
# The rules of "Holographic Principle", by Shintaro Fushida-Hardy.
define: |
  def sees(c: Cell, ways: list[Direction]):
      "A digit counts the cells of its region that it sees along its arrows, and itself."
      assert digit[c] == len(sight(c, regions[c], ways))
rules: [chaos-construction, sees: pointers]
