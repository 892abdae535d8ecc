"""Putting deductions into words."""
