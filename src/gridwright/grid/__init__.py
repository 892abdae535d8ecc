"""Cells, edges, lines and shapes."""
