"""Trains the model that reads sentences by their meaning."""
