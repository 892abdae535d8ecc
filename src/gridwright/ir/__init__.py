"""Unknown numbers and tests as nodes that never change, and their values in a filled or half-filled grid."""
