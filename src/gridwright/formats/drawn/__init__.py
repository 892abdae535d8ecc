"""Giving rules to the marks that a drawing shows, by how they look."""
