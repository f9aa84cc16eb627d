"""Mighty Quest: one die, rows of monsters, and turns that belong to sides."""

from combat.games.mighty_quest.game import MightyQuest

GAME = MightyQuest
