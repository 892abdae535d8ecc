"""What the rule language means: a plain evaluator over one filled grid.

It is the language's definition. It checks the solutions of the compiler, with which it shares only the grid and
`language`: the syntax, the types, and which definition each name refers to.
"""
