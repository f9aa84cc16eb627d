"""Readings and the state of play to a decision: act, ask or ignore."""
