# ctc-2lfn0sf0o6
# The rules of "Eclipsed Whispers", by Space_man.
define: |
  sun_loop, moon_loop = path(closed=True), path(DIAGONAL, closed=True)
  under = unknown(digits, per=clued(sun) + clued(moon))
  def sun(c: Cell):
      "The sun loop has the visible digit here, and the moon loop a smaller hidden one."
      assert under[c] < digit[c]
  def moon(c: Cell):
      assert under[c] < digit[c]
  def on(c, hidden):
      return under[c] if c in hidden else digit[c]
  def loops():
      "Both loops whisper, and neither touches itself at a side. They meet just at the marks."
      assert all((c in sun_loop and c in moon_loop) == (c in clued(sun) + clued(moon)) for c in grid)
      assert all(joined(sun_loop, a, b) for a, b in edges if a in sun_loop and b in sun_loop)
      assert not any(a in moon_loop and b in moon_loop for a, b in edges)
      no_crossing([moon_loop])
      for route, hidden in [(sun_loop, clued(moon)), (moon_loop, clued(sun))]:
          for a in grid:
              assert all(abs(on(a, hidden) - on(b, hidden)) >= 5 for b in near(a, KING) if joined(route, a, b))
rules: [sudoku, white-dot, sun: text "☼", moon: text "☾", loops]
answer: digits
