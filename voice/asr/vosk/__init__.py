"""Vosk, held to the word pairs of a graph."""
