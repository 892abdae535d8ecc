# ctc-ur11o44tv3
# The rules of "Weird Arrows", by Michael Lefkowitz.
# Its bulbs are thick strokes laid over each other, and its arrowheads are drawn apart from their shafts.
