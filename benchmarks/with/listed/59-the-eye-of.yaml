# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QFYB6AZkICZj4ACAFQAsYqBRAT0YH
# The rules of "5/3/23: The Eye of the Storm", by Philip Newman.
rules: [sudoku, arrow]
