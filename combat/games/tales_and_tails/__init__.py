"""Tales & Tails: d20 fights in which creatures are freed from darkness."""

from combat.games.tales_and_tails.game import TalesAndTails

GAME = TalesAndTails
