"""Monsters, pets and items that the family makes up: from their words to each game's stats. Pure."""
