"""State, dice, questions and the engine."""
