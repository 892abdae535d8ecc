# ctc-k9rhoxxjvs
# The rules of "Counterproductive", by Marty Sears.
define: |
  def self_counting(cages: list[Cells]):
      "A cage's product is the number of cages that have that product."
      products = [product(digit[cells]) for cells in cages]
      for n in range(1, len(cages) + 1):
          assert sum(p == n for p in products) in [0, n]
      assert all(p <= len(cages) for p in products)
rules: [sudoku, self-counting]
ignore: [orange cells, drawings]
