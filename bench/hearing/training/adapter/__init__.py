"""Trains the adapter of the encoder: `python -m bench.hearing.training.adapter --help`."""
