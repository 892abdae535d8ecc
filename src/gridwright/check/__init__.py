"""The value of an expression in a filled or half-filled grid. It shares no code with `encode`."""
