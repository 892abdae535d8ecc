# ctc-yva5yqfaam
# The rules of "When All Else Fails", by PhyDraLey.
# One of its rules tells the solver what to do when stuck. That is about the solving, and no claim about the grid.
