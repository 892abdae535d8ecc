"""Claims worked out for many fillings at once, each filling one bit of an integer."""
