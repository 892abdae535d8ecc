"""The rule language: its syntax, types, names and catalogue."""
