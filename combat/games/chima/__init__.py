"""CHIMA Adventures: two dice and a combat potential against a defense, in rounds ordered by Speed."""

from combat.games.chima.game import Chima

GAME = Chima
