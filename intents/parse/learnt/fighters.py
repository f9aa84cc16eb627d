"""Who does it, and to whom."""

from dataclasses import dataclass, field
from itertools import pairwise

from intents import actions
from intents.grammar.entries import FIGHTER, NAMED
from intents.grammar.signatures import Signature
from intents.lang.en import roles
from intents.lang.en.numbers import ORDINALS
from intents.meaning import SlotValue
from intents.parse.learnt.afterwords import ATTACKER
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.descriptions import describing_words_in
from intents.parse.learnt.mentions import (
    ALL,
    ANY,
    HURT,
    IT,
    ME,
    OTHER,
    any_but,
    finally_meant,
    group_meant,
    is_by_everyone,
    listed_together,
    mentioned,
    subjects_of,
    value_at,
)
from intents.parse.learnt.terms import ABSENT, FOE, FOES, HERO, ITEM, ONE, ROLES

_UNKNOWN_OBJECT = 0.6
"""The share of confidence that is left when a blow is aimed at something that is not at the table."""
_NOBODY_NAMED = 0.75
_SAID_TO_A_GROWN_UP = 0.55
_NO_OBJECT = 0.97


@dataclass
class Cast:
    slots: dict[str, SlotValue] = field(default_factory=dict)
    certainty: float = 1.0
    more_actors: list[str] = field(default_factory=list)
    more_targets: list[str] = field(default_factory=list)


def cast_of(clause: Clause, action: str, signature: Signature) -> Cast:
    cast, wanted = Cast(), signature.sources
    named = mentioned(clause)
    subjects = subjects_of(clause) if "actor" in wanted else []
    subjects = _other_doer(clause, action, named) or subjects
    others = [at for at in named if at not in subjects]
    if "actor" in wanted:
        _set_actor(clause, cast, subjects, others if "target" not in wanted else [])
    counts = "amount" not in wanted and "count" not in wanted
    if action in actions.AT_A_FOE | actions.STUNTS and "target" in wanted:
        _aim(clause, cast, action, others, by_a_hero=not subjects or clause.words[subjects[0]] == HERO)
    elif slot := next(
        (slot for slot in ("target", "name", "partner") if _takes_a_fighter(slot, signature)), None
    ):
        if meant := _object(clause, action, others, counts=counts):
            cast.slots[slot] = meant
            if (
                action in actions.FOR_SEVERAL | {"leave"}
                and len(listed := listed_together(clause, others)) > 1
            ):
                cast.slots[slot], *cast.more_targets = listed
        elif slot == "partner" and cast.more_actors:
            cast.slots[slot] = cast.more_actors.pop()
        elif action == "give_item" and subjects and not roles.OBJECT_PRONOUNS.intersection(clause.words):
            cast.slots |= {"actor": ME, "target": value_at(clause, subjects[0])}
            cast.certainty = float("his" not in clause.words)
        elif pointed := _pointed_at(clause, action, has_actor="actor" in wanted):
            cast.slots[slot] = pointed
    if "target" in signature.required and "target" not in cast.slots and action not in actions.AT_A_FOE:
        cast.certainty *= _NOBODY_NAMED
    if action in actions.MOVES and not named and roles.GROWN_UPS.intersection(clause.words[-1:]):
        cast.certainty *= _SAID_TO_A_GROWN_UP
    cast.certainty *= min((clause.terms[at].certainty for at in named), default=1.0)
    return cast


def _takes_a_fighter(slot: str, signature: Signature) -> bool:
    return not {FIGHTER, NAMED}.isdisjoint(signature.sources.get(slot, ()))


def _set_actor(clause: Clause, cast: Cast, subjects: list[int], others: list[int]) -> None:
    words = clause.words
    heroes = [at for at in others if words[at] == HERO]
    if subjects:
        first, *more = dict.fromkeys(value_at(clause, at) for at in subjects)
        with_me = words[subjects[-1] + 1 : subjects[-1] + 3] in (("and", "i"), ("and", "me"))
        if with_me or words[: subjects[0]][-2:] == ("me", "and"):
            first, more = ME, [first, *more]
        cast.slots["actor"], cast.more_actors = first, more
    elif is_by_everyone(clause):
        cast.slots["actor"] = ALL
    elif heroes and not roles.SPEAKER.intersection(words[:2]):
        cast.slots["actor"] = value_at(clause, heroes[0])
    elif roles.SPEAKER.intersection(words):
        cast.slots["actor"] = ME


def _other_doer(clause: Clause, action: str, named: list[int]) -> list[int]:
    """A monster who strikes, a hero who is told to, or the giver in "Leo can have Mia's rope"."""
    if action in actions.AT_A_FOE and _is_a_monsters_move(clause, named):
        return named[:1]
    if action in actions.AT_A_FOE and (bidden := [at for at in named if _is_bidden(clause, at)]):
        return bidden[:1]
    owners = [at for at in named if clause.said(clause.terms[at])[-1].endswith("'s")]
    return [at for at in owners if clause.word_at(at + 1) == ITEM and named[1:]] * (action == "give_item")


def _is_bidden(clause: Clause, at: int) -> bool:
    """ "I tell Leo to shoot", or "Mia, no, Leo shoots"."""
    before = clause.words[:at]
    is_told = clause.word_at(at - 1) in roles.BIDDING and clause.word_at(at + 1) in ("to", "should")
    is_put_right = before[:1] == (HERO,) and len(before) > 1 and roles.IN_A_REPAIR.issuperset(before[1:])
    return clause.words[at] == HERO and (is_told or is_put_right)


def _is_a_monsters_move(clause: Clause, named: list[int]) -> bool:
    words = clause.words
    if not named or words[named[0]] == HERO or not roles.BEFORE_A_SUBJECT.issuperset(words[: named[0]]):
        return False
    if "i" in words[named[0] :]:
        return False
    victims = [at for at in named[1:] if words[at] == HERO and clause.word_at(at - 1) != roles.PASSIVE]
    return bool(victims) and not clause.pauses_after(named[0]) and victims[0] > named[0] + 1


def _aim(clause: Clause, cast: Cast, action: str, others: list[int], *, by_a_hero: bool) -> None:
    if action == actions.IDEA:
        cast.slots |= {"target": foe} if (foe := _foe_at_the_table(clause, others)) else {}
        return
    words = clause.words
    foes = [at for at in others if (words[at] != HERO) == by_a_hero]
    heroes = [at for at in others if at not in foes]
    if foes:
        cast.slots["target"] = value_at(clause, finally_meant(clause, foes))
        cast.more_targets = listed_together(clause, foes)[1:]
        is_in_return = clause.word_at(foes[0] + 1) == "back" or ("right", "back") in pairwise(words)
        if is_in_return and clause.said(clause.terms[foes[0]])[0] in roles.POINTING:
            cast.slots["target"] = ATTACKER  # "I get that orc back."
        if heroes and cast.slots.get("actor") is None and action in actions.AT_A_FOE:
            cast.slots["actor"] = value_at(clause, heroes[0])
    elif action not in actions.AT_A_FOE:
        cast.slots |= {"target": IT} if roles.OBJECT_PRONOUNS.intersection(words) else {}
    elif heroes and not roles.THIRD_PERSON.intersection(words):
        cast.certainty = 0.0
    elif other := any_but(clause):
        cast.slots["target"] = other
    elif _has_unknown_object(clause):
        cast.certainty *= _UNKNOWN_OBJECT
    elif not roles.IN_RETURN.isdisjoint(pairwise(words)):
        cast.slots["target"] = ATTACKER
    elif {"him", "them", "it"}.intersection(words) or words[-1] == "her" or "her" in words[:-2]:
        cast.slots["target"] = IT
    else:
        cast.slots["target"], cast.certainty = ANY, cast.certainty * _NO_OBJECT


def _foe_at_the_table(clause: Clause, named: list[int]) -> str | None:
    """An idea may speak of anything, so "I pretend to be a dragon" is about nobody here."""
    for value in (value_at(clause, at) for at in named if clause.words[at] in (FOE, FOES, ONE)):
        if value[0].isalnum() or clause.sentence.context.describing.intersection(describing_words_in(value)):
            return value
    return None


def _object(clause: Clause, action: str, named: list[int], *, counts: bool) -> str | None:
    """Whom an action that is no blow is about."""
    if action in actions.FOR_SEVERAL and (group := group_meant(clause, named)):
        return group
    named = [at for at in named if clause.words[at] != ABSENT or action != "heal"] or named
    if not named:
        return None
    if action == "correct":
        return _put_right(clause, named)
    patient = _healed_by_a_hero(clause, named) if action == "heal" else None
    return patient or value_at(clause, finally_meant(clause, named), counts=counts)


def _healed_by_a_hero(clause: Clause, named: list[int]) -> str | None:
    """In "Buzz gives the knight some hearts" the first name is the healer's."""
    subjects = subjects_of(clause)
    later = [at for at in named if at not in subjects]
    if subjects and later:
        return value_at(clause, later[0], counts=False)
    return ME if subjects and "me" in clause.words[subjects[-1] :] else None


def _put_right(clause: Clause, places: list[int]) -> str:
    """ "Wrong goblin, I meant number two" gives the name and the number apart."""
    places = [at for at in places if clause.words[at] != HERO] or places
    first, last = value_at(clause, places[0]), value_at(clause, places[-1])
    later = clause.sentence.words[clause.terms[places[0]].end : clause.span.stop]
    numbers = [ORDINALS.index(word) + 1 for word in later if word in ORDINALS]
    numbers += [int(str(term.value)) for term in clause.terms[places[0] + 1 :] if term.is_number]
    if numbers and clause.words[places[0]] == FOE and first.replace(" ", "").isalpha():
        return f"{first} {numbers[0]}"
    meant = last if "wrong" in clause.words else value_at(clause, finally_meant(clause, places))
    return OTHER if meant in (IT, ANY) else meant  # "Not that one, the next one."


def _has_unknown_object(clause: Clause) -> bool:
    words = clause.words
    return any(
        words[at] in roles.OBJECT_OPENERS
        and words[at + 1] in (*roles.DETERMINERS, "your")
        and not roles.GEAR_AND_BODY.intersection(words[at + 2 : at + 6])
        and words[at + 2] not in ROLES
        for at in range(len(words) - 2)
    )


def _pointed_at(clause: Clause, action: str, *, has_actor: bool) -> str | None:
    words = set(clause.words)
    if words & roles.REFLEXIVES and (subjects := subjects_of(clause)):
        return value_at(clause, subjects[0])
    if action == "heal_friend" and words & roles.HURT and "myself" not in words:
        return HURT
    if has_actor:
        return (
            ME if "myself" in words else IT if words & {"him", "them"} or clause.words[-1] == "her" else None
        )
    if words & (roles.THIRD_PERSON - {"it"}):
        return IT
    return ME if words & roles.SPEAKER else IT if "it" in words else None
