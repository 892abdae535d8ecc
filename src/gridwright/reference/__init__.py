"""What the rule language means: a plain evaluator over one filled grid.

It is the language's definition. It shares only the syntax and the grid with the compiler, whose solutions it checks.
"""
