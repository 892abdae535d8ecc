# ctc-gjyydhf4pm
# The rules of "YNWA - Jurgen Klopp Tribute", by Celery.
rules: [sudoku, extra-region, counting-circles, whisper: red strokes]
