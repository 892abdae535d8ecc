# ctc-ajb3ccmjg6
# The rules of "Someone ate all my Candy :(", by Pychael.
# Its clues are pictures that the link does not hold.
