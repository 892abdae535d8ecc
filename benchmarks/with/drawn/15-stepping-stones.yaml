# ctc-cj8grmrtes
# The rules of "Stepping Stones", by grkles.
define: |
  def first_steps(view: Outside, total: int):
      "The digits at which the line enters a region rise, and have this total."
      firsts = [view[0]] + [b for a, b in steps(view) if not joined(regions, a, b)]
      assert sum(digit[firsts]) == total and all(x < y for x, y in steps(digit[firsts]))
rules: [chaos-construction, first-steps, different-regions: borders]
