"""What each liberty taken with a sentence costs.

Doubt is the risk of having misread it, and settles whether to act, ask or ignore.
Slack carries no risk, and only puts readings in order.
"""

# Doubt
SPELLING = 0.01
FILLER = 0.03
SOUND_ALIKE = 0.05
SLIP = 0.08
MISSING_ARTICLE = 0.1
TYPO = 0.15
DROPPED_TALK = 0.2
PART_OF_A_NAME = 0.2
UNSURE = 0.35
INEXACT_NAME = 0.05
PER_UNLIKENESS = 1.6

SURE_UP_TO = 0.3
"""A reading is acted on if no one liberty costs more than this..."""
SURE_IN_ALL_UP_TO = 0.65
"""...and all of them together cost no more than this."""
MOST_DOUBT = 1.0
CLOSE_CALL = 0.1
"""Two readings nearer than this make a question."""
LEAST_LIKENESS = 0.7
LEAST_LIKENESS_IF_SPLIT = 0.86
"""For a name that came apart, as in "gob lin"."""
LEAST_LIKENESS_OF_MAGIC = 0.9

# Slack
ACCENT = 0.001
STAND_IN = 0.002
PER_WORD_AROUND = 0.004
FREE_TEXT = 0.01
PER_WORD_OF_TEXT = 0.1
STRANGER = 0.6
"""More than the faintest likeness to a name, so that such a likeness is asked about first."""
DROPPING = 0.7
"""More than a stranger, so that "the dragon attacks the orc" does not lose its dragon."""
PER_WORD_DROPPED = 0.05
