"""The storyteller: whether its evenings stay fresh and brisk, and whether its voices can be understood."""
