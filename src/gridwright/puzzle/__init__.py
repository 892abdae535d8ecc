"""A puzzle as typed (a document) and as understood (a model of layers, clues and claims)."""
