"""The ideas by which people solve. Each is derived from claims, and knows no rule by name."""
