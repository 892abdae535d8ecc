# ctc-nw96zee4xk
# The rules of "Losing Your Marbles", by ThePedallingPianist.
# Its answer has a secret word in a margin of pictures, which must be found before the last rule is shown.
