"""One sentence to its readings."""
