"""Expressions as clauses for a SAT solver."""
