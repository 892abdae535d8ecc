"""The compiler: from a puzzle's rules to a model of claims about unknowns."""
