"""A small solver in C, for models that are only finite-domain values."""
