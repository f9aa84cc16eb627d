"""English: phrases, training sentences, and the words that the code itself must know."""
