"""Penpa+ links: the envelope, the numbering of points, and the reading of a drawing as a puzzle."""
