"""Searches over the acoustic head's output: which sentences of a word graph fit the sound, and how well."""
