"""Reading a sentence by its meaning, when the grammar cannot: terms, then the action, then its slots."""
