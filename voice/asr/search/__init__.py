"""Holds a model that writes a token at a time to the sentences of a word graph."""
