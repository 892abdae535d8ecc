"""The values that the compiler computes with: lists, partitions, paths and layers that may be unknown."""
