"""Numbers, tests and lists with unknown membership, as immutable values."""
