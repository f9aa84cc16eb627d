"""Phrase files, and the graphs that they compile to."""
