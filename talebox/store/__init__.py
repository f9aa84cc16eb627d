"""The family's store: one SQLite file that holds the household, its parties, and a row for each step."""
