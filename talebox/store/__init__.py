"""Saved games: one SQLite file a table, one row a step."""
