"""The commands that this game adds to the common ones, or does in its own way."""
