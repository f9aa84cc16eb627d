"""How likely a clause is to be for the box: by its signs, and by how much people have been chatting."""

import json
import math
from functools import cache
from importlib import resources

from rapidfuzz.distance import Indel

from intents import actions
from intents.lang.en import roles
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.signs import Guess, invites_a_deed, signs_of
from intents.parse.learnt.talk_about import is_only_about_a_move
from intents.parse.sentence import Sentence
from intents.words import words_of

SIGNS_FILE = resources.files("intents") / "lang" / "en" / "signs.json"

CHAT = 3
"""So many sentences in a row that were not for the box make a chat."""
_SAID_AGAIN = 0.55
"""The share of their words that two tries have in common."""
_MOST_CHATTER_THAT_COUNTS = 1
"""While there have been only near misses, for a move against a monster by name, and for a fright."""

# In log-odds. These are not fitted, since the sentences come with no chat before them and no costs.
_BY_CHATTER = (0.0, -1.4, -2.9, -4.3, -5.3, -6.0)
"""By the number of sentences that were ignored since the box last spoke."""
_WHEN_ADDRESSED = 4.0
_AGAINST_TALK_ABOUT_A_MOVE = -9.0
_FOR_A_SECOND_TRY = 2.0
_FOR_A_FRIGHT = 2.0
"""To pass over a frightened child costs more than a needless kind word."""
_FOR_AN_IDEA = 2.2
"""As a wish, "I want to be a statue", or in an adventure's scene. Ignored children stop having ideas."""
_FOR_A_START = 3.0
"""A family whose first "let's go" gets no reply does not know what else to say."""
_LEAST_ODDS = -30.0


def for_the_box(clause: Clause, guess: Guess) -> float:
    odds = guess.odds + _WHEN_ADDRESSED if clause.is_addressed else _unaddressed(clause, guess)
    return 1 / (1 + math.exp(-max(odds, _LEAST_ODDS)))


def _unaddressed(clause: Clause, guess: Guess) -> float:
    weights = _weights()
    return (
        sum(weights.get(name, 0.0) * value for name, value in signs_of(clause, guess).items())
        + _BY_CHATTER[_chatter(clause, guess.action)]
        + _AGAINST_TALK_ABOUT_A_MOVE * is_only_about_a_move(clause, guess.action)
        + _FOR_A_SECOND_TRY * is_a_second_try(clause.sentence)
        + _for_an_opening(clause, guess.action)
        + _FOR_A_FRIGHT * (guess.action == "scared")
    )


def _for_an_opening(clause: Clause, action: str) -> float:
    context = clause.sentence.context
    if context.unanswered or context.expects:
        return 0.0
    is_a_wish = any(clause.words[: len(wish)] == wish for wish in roles.WISHES) and not clause.names_a_foe
    if action == actions.IDEA and (is_a_wish or (context.offers and clause.words[0] == "i")):
        return _FOR_AN_IDEA * invites_a_deed(context)
    return _FOR_A_START * (action == "start_fight" and "after_action" not in context.flags)


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(SIGNS_FILE.read_text(encoding="utf-8")))


def _chatter(clause: Clause, action: str) -> int:
    context = clause.sentence.context
    if is_a_second_try(clause.sentence):
        return 0
    is_at_a_foe = action in actions.MOVES and context.moment == "hero" and clause.names_a_foe
    stands_out = context.unanswered == context.near_misses or is_at_a_foe or action == "scared"
    return min(context.unanswered, _MOST_CHATTER_THAT_COUNTS if stands_out else len(_BY_CHATTER) - 1)


def is_lost_in_chat(clause: Clause) -> bool:
    """People have been chatting, and nothing marks this sentence out from the rest."""
    context = clause.sentence.context
    if context.unanswered - context.near_misses < CHAT:
        return False
    return not (clause.is_addressed or clause.names_a_foe or is_a_second_try(clause.sentence))


def is_a_second_try(sentence: Sentence) -> bool:
    before = words_of(sentence.context.last_ignored)
    return bool(before) and Indel.normalized_similarity(before, sentence.words) >= _SAID_AGAIN
