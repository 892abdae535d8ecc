# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QGUYAHNAOgAIBGAVmXICYAGe_2B_2
# The rules of "Sept. 15, 2022: Sam I Am Not", by Philip Newman.
rules: [sudoku, arrow]
