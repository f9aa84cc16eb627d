"""The signs that a clause is for the box, or is talk. `script/bench train.signs` weighs them."""

import math
from dataclasses import dataclass

from intents import actions
from intents.lang.en import roles
from intents.meaning import ANSWER, Context
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.descriptions import describing_words_in
from intents.parse.learnt.network import state_of
from intents.parse.learnt.slots import Filled
from intents.parse.learnt.terms import FOE, FOES, HERO, ITEM, ONE

_USUAL_LENGTH = 9
_FAINT = 0.6
"""Most actions have few sentences, and the fit holds a fainter sign's effect nearer to nothing."""


@dataclass(frozen=True)
class Guess:
    """What the model makes of a clause."""

    odds: float
    """The log-odds, by its words alone, that it is for the box."""
    best: Filled | None = None
    fit: float = 0.0
    """The chance that `best` is meant, if anything is."""

    @property
    def action(self) -> str:
        return self.best.intent.action if self.best else ""


def signs_of(clause: Clause, guess: Guess) -> dict[str, float]:
    context, words, action = clause.sentence.context, clause.words, guess.action
    kind = _kind_of(action, is_asked=bool(context.expects))
    is_a_move = action in actions.MOVES and invites_a_deed(context)
    is_mine = is_a_move and not roles.SPEAKER_AS_SUBJECT.isdisjoint(words)
    described = [term.value for term in clause.terms if term.word in (FOE, FOES, ONE)]
    points_at_a_foe = clause.names_a_foe or any(
        context.describing.intersection(describing_words_in(value)) for value in described
    )
    has_a_doer = not roles.DOERS.isdisjoint(words) or HERO in words
    opening = next((word for word in words if word not in clause.sentence.talk.harmless), "")
    is_an_order = opening in roles.AIMING | {"get"} and not has_a_doer
    is_my_blow = is_mine and kind == "a blow"
    length = math.log1p(sum(word not in roles.CHOOSING for word in words))
    signs = {
        "always": 1,
        "the model's odds": guess.odds,
        "the model's odds against a move": min(guess.odds, 0) * is_a_move,
        "the reading's fit": guess.fit,
        f"reads as {kind}": 1,
        f"reads as {kind} between fights": state_of(context) == "between",
        f"action {action}": _FAINT * bool(action),
        "length": length * (not is_my_blow),
        "words past the usual length": max(len(words) - _USUAL_LENGTH, 0) / _USUAL_LENGTH * (not is_my_blow),
        "my blow": is_my_blow,
        "my move": is_mine,
        "a declared deed": is_a_move and words[0] == "i" and clause.word_at(1) not in roles.NOT_YET_A_DEED,
        "a move at a foe who is here": is_a_move and points_at_a_foe,
        "a move out of turn": action in actions.MOVES and not is_a_move,
        "a move that nobody makes": action in actions.MOVES and not (has_a_doer or is_an_order),
        "an order to strike": is_a_move and is_an_order,
        "an order to strike somebody": is_a_move and is_an_order and bool(described),
        "a move as a question": action in actions.MOVES | actions.RULINGS and clause.is_a_question,
        "a correction just after a move": kind == "a correction" and "after_action" in context.flags,
        "length of a roll": length * (action == ANSWER and context.expects in ("number", "numbers")),
        "a why just after a move": action == "why" and "after_action" in context.flags,
        "a waking while paused": action == "wake" and context.only is not None,
        "names a foe": clause.names_a_foe,
        "names a whole kind": any(term.word == FOES and len(clause.said(term)) == 1 for term in clause.terms),
        "tells a feeling": is_mine and not roles.FEELING.isdisjoint(words[:4]),
        "describes somebody": any(str(value).startswith("@") and value != "@any" for value in described),
        "names a hero": HERO in words,
        "names an item": ITEM in words,
        "names one of the family": not roles.FAMILY.isdisjoint(words),
        "says you": not roles.YOU.isdisjoint(words),
        "opens with the yes or no that is awaited": context.expects == "yes_no"
        and words[0] in roles.PLAIN_ANSWERS,
        "a question": clause.is_a_question,
        "a question of what or who": clause.is_a_wh_question,
        "a question about me": kind == "a query" and not roles.SPEAKER.isdisjoint(words),
        "while the box is asking": bool(context.expects),
        "while paused": context.only is not None and context.expects is None,
    }
    return {name: float(value) for name, value in signs.items() if value}


def invites_a_deed(context: Context) -> bool:
    """A hero's go does, and so does a scene of an adventure."""
    return context.moment == "hero" or bool(context.offers)


def _kind_of(action: str, *, is_asked: bool) -> str:
    if action == ANSWER or (action == "cancel" and is_asked):
        return "an answer"
    kinds = {
        "nothing": {""},
        "a blow": actions.AT_A_FOE,
        "a move": actions.MOVES,
        "a ruling": actions.RULINGS,
        "a correction": actions.SECOND_CHANCES,
        "a query": actions.QUERIES,
    }
    return next((kind for kind, members in kinds.items() if action in members), "something else")
