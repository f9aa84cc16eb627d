"""Trains the acoustic head: `python -m bench.hearing.training --help`."""
