"""Who does it, and to whom."""

from dataclasses import dataclass, field
from itertools import pairwise

from intents import actions
from intents.grammar.entries import FIGHTER, NAMED
from intents.grammar.lexicon import STRANGER_MARK
from intents.grammar.signatures import Signature
from intents.lang.en import roles
from intents.lang.en.numbers import ORDINALS
from intents.meaning import SlotValue
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.descriptions import DESCRIBED
from intents.parse.learnt.terms import FIGHTERS, FOE, FOES, HERO, ONE, ROLES

ME, IT, ANY, ALL = "@me", "@it", "@any", "@all"
_UNKNOWN_OBJECT = 0.6
"""The share of confidence that is left when a blow is aimed at something that is not at the table."""
_LONGEST_SUBJECT = 5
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
    subjects = _subjects(clause) if "actor" in wanted else []
    if action in actions.AT_A_FOE and _is_a_monsters_move(clause, named):
        subjects = named[:1]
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
            if action in actions.FOR_SEVERAL | {"leave"} and len(listed := _listed(clause, others)) > 1:
                cast.slots[slot], *cast.more_targets = listed
        elif slot == "partner" and cast.more_actors:
            cast.slots[slot] = cast.more_actors.pop()
        elif action == "give_item" and subjects and not roles.OBJECT_PRONOUNS.intersection(clause.words):
            cast.slots |= {"actor": ME, "target": value_at(clause, subjects[0])}
            cast.certainty = float("his" not in clause.words)
        elif pointed := _pointed_at(clause, has_actor="actor" in wanted):
            cast.slots[slot] = pointed
    if "target" in signature.required and "target" not in cast.slots and action not in actions.AT_A_FOE:
        cast.certainty *= _NOBODY_NAMED
    if action in actions.MOVES and not named and roles.GROWN_UPS.intersection(clause.words[-1:]):
        cast.certainty *= _SAID_TO_A_GROWN_UP
    cast.certainty *= min((clause.terms[at].certainty for at in named), default=1.0)
    return cast


def mentioned(clause: Clause) -> list[int]:
    """Where fighters are named or described, less any that are ruled out: "not the orc"."""
    return [
        at
        for at, word in enumerate(clause.words)
        if word in FIGHTERS and not roles.NOT.intersection(clause.words[max(at - 1, 0) : at])
    ]


def value_at(clause: Clause, at: int, *, counts: bool = True) -> str:
    """With `counts`, a number after a name is part of it, so "goblin four" of three is a stranger."""
    term = clause.terms[at]
    after = at + 1 + (clause.word_at(at + 1) == "number")
    is_numbered = counts and after < len(clause.terms) and clause.terms[after].is_number
    value, names = str(term.value), clause.sentence.lexicon.names(NAMED).values
    is_numbered = is_numbered and (clause.word_at(after) != "one" or f"{value} 1" in names)  # "The king one".
    if term.word == FOE and value[0].isalpha() and not value[-1].isdecimal():
        if is_numbered and clause.word_at(after + 1) not in roles.COUNTED and not clause.pauses_after(at):
            value = f"{value} {clause.terms[after].value}"
        elif counts and clause.word_at(at - 2) == "number" and clause.terms[at - 1].is_number:
            value = f"{value} {clause.terms[at - 1].value}"
    ruled_out = [one for before, one in pairwise(clause.terms) if before.word == "not" and one.word == FOE]
    if value == "@other" and ruled_out:
        value = f"{DESCRIBED}not {ruled_out[0].value}"
    foes = names - clause.sentence.context.heroes
    if value.startswith((DESCRIBED, "@other")) and len(foes) == 1 and term.word == ONE:
        return min(foes)
    is_here = value.startswith("@") or value in names
    return value if is_here else f"{STRANGER_MARK}{value.lower()}"


def _takes_a_fighter(slot: str, signature: Signature) -> bool:
    return not {FIGHTER, NAMED}.isdisjoint(signature.sources.get(slot, ()))


def _subjects(clause: Clause) -> list[int]:
    """The heroes named before the verb: "okay, I think Mia and Leo..."."""
    found: list[int] = []
    for at, word in enumerate(clause.words):
        if word == HERO:
            is_listed = clause.word_at(at - 1) in roles.JOINERS or clause.word_at(at + 1) == "and"
            if found and not is_listed and not clause.pauses_after(at - 1):
                break
            found.append(at)
        elif (word not in roles.BEFORE_A_SUBJECT and word != "me") or (found and word not in roles.JOINERS):
            break
    return found


def _set_actor(clause: Clause, cast: Cast, subjects: list[int], others: list[int]) -> None:
    words = clause.words
    heroes = [at for at in others if words[at] == HERO]
    if subjects:
        first, *more = dict.fromkeys(value_at(clause, at) for at in subjects)
        with_me = words[subjects[-1] + 1 : subjects[-1] + 3] in (("and", "i"), ("and", "me"))
        if with_me or words[: subjects[0]][-2:] == ("me", "and"):
            first, more = ME, [first, *more]
        cast.slots["actor"], cast.more_actors = first, more
    elif _is_everyone(clause):
        cast.slots["actor"] = ALL
    elif heroes and not roles.SPEAKER.intersection(words[:2]):
        cast.slots["actor"] = value_at(clause, heroes[0])
    elif roles.SPEAKER.intersection(words):
        cast.slots["actor"] = ME


def _is_everyone(clause: Clause) -> bool:
    """ "Everyone", "we all", "all three of us" and "the whole team", but not a plain "we"."""
    opening = set(clause.words[:_LONGEST_SUBJECT])
    is_all = any(
        word in roles.TOGETHER and (clause.word_at(at - 1) in roles.WE or roles.THE_PARTY & opening)
        for at, word in enumerate(clause.words[:_LONGEST_SUBJECT])
    )
    is_all = is_all or (clause.words[0] == "all" and "them" in opening)
    is_joint = opening & roles.WE and {"together", "each"}.intersection(clause.words)
    return is_all or bool(roles.EVERYONE & {*opening, clause.words[-1]} or is_joint)


def _is_a_monsters_move(clause: Clause, named: list[int]) -> bool:
    words = clause.words
    if not named or words[named[0]] == HERO or not roles.BEFORE_A_SUBJECT.issuperset(words[: named[0]]):
        return False
    victims = [at for at in named[1:] if words[at] == HERO and clause.word_at(at - 1) != roles.PASSIVE]
    return bool(victims) and not clause.pauses_after(named[0]) and victims[0] > named[0] + 1


def _aim(clause: Clause, cast: Cast, action: str, others: list[int], *, by_a_hero: bool) -> None:
    words = clause.words
    foes = [at for at in others if (words[at] != HERO) == by_a_hero]
    heroes = [at for at in others if at not in foes]
    if foes:
        cast.slots["target"] = value_at(clause, _meant(clause, foes))
        cast.more_targets = _listed(clause, foes)[1:]
        if heroes and cast.slots.get("actor") is None and action in actions.AT_A_FOE:
            cast.slots["actor"] = value_at(clause, heroes[0])
    elif action not in actions.AT_A_FOE:
        cast.slots |= {"target": IT} if roles.OBJECT_PRONOUNS.intersection(words) else {}
    elif heroes and not roles.THIRD_PERSON.intersection(words):
        cast.certainty = 0.0
    elif _has_unknown_object(clause):
        cast.certainty *= _UNKNOWN_OBJECT
    elif not roles.IN_RETURN.isdisjoint(pairwise(words)):
        cast.slots["target"] = "@attacker"
    elif {"him", "them", "it"}.intersection(words) or words[-1] == "her" or "her" in words[:-2]:
        cast.slots["target"] = IT
    else:
        cast.slots["target"], cast.certainty = ANY, cast.certainty * _NO_OBJECT


def _meant(clause: Clause, places: list[int]) -> int:
    """The first, unless the speaker put it right: "the orc, no, the goblin". A name beats "the one"."""
    repaired = [at for at in places[1:] if roles.REPAIRS.intersection(clause.words[places[0] : at])]
    definite = [at for at in places if clause.terms[at].value not in (IT, ANY)]
    return repaired[-1] if repaired else (definite or places)[0]


def _object(clause: Clause, action: str, named: list[int], *, counts: bool) -> str | None:
    """Whom an action that is no blow is about."""
    if action in actions.FOR_SEVERAL and (group := _group(clause, named)):
        return group
    if not named:
        return None
    if action == "correct":
        return _put_right(clause, named)
    patient = _healed_by_a_hero(clause, named) if action == "heal" else None
    return patient or value_at(clause, _meant(clause, named), counts=counts)


def _listed(clause: Clause, named: list[int]) -> list[str]:
    """Those in "the knight and the ranger", or in "orcs one and two"."""
    if not named:
        return []
    first, terms = named[0], clause.terms
    if clause.word_at(first + 2) == "and" and first + 3 < len(terms) and terms[first + 1].is_number:
        numbers = [terms[first + 1], terms[first + 3]]
        return [f"{terms[first].value} {one.value}" for one in numbers if one.is_number]
    places = [first]
    for at in named[1:]:
        is_next = at == places[-1] + 1 and clause.pauses_after(at - 1) and clause.word_at(at + 1) == "and"
        if is_next or (at == places[-1] + 2 and clause.word_at(at - 1) == "and"):
            places.append(at)
    return [value_at(clause, at, counts=False) for at in places]


def _healed_by_a_hero(clause: Clause, named: list[int]) -> str | None:
    """In "Buzz gives the knight some hearts" the first name is the healer's."""
    subjects = _subjects(clause)
    later = [at for at in named if at not in subjects]
    if subjects and later:
        return value_at(clause, later[0], counts=False)
    return ME if subjects and "me" in clause.words[subjects[-1] :] else None


def _put_right(clause: Clause, places: list[int]) -> str:
    """ "Wrong goblin, I meant number two" gives the name and the number apart."""
    first, last = value_at(clause, places[0]), value_at(clause, places[-1])
    later = clause.sentence.words[clause.terms[places[0]].end : clause.span.stop]
    numbers = [ORDINALS.index(word) + 1 for word in later if word in ORDINALS]
    numbers += [int(str(term.value)) for term in clause.terms[places[0] + 1 :] if term.is_number]
    if numbers and clause.words[places[0]] == FOE and first.replace(" ", "").isalpha():
        return f"{first} {numbers[0]}"
    return last if "wrong" in clause.words else value_at(clause, _meant(clause, places))


def _has_unknown_object(clause: Clause) -> bool:
    words = clause.words
    return any(
        words[at] in roles.OBJECT_OPENERS
        and words[at + 1] in (*roles.DETERMINERS, "your")
        and not roles.GEAR_AND_BODY.intersection(words[at + 2 : at + 6])
        and words[at + 2] not in ROLES
        for at in range(len(words) - 2)
    )


def _pointed_at(clause: Clause, *, has_actor: bool) -> str | None:
    words = set(clause.words)
    if has_actor:
        return (
            ME if "myself" in words else IT if words & {"him", "them"} or clause.words[-1] == "her" else None
        )
    if words & (roles.THIRD_PERSON - {"it"}):
        return IT
    return ME if words & roles.SPEAKER else IT if "it" in words else None


def is_a_whole_group(clause: Clause) -> bool:
    return (FOES in clause.words and "one" not in clause.words) or not {"all", "every"}.isdisjoint(
        clause.words
    )


def _group(clause: Clause, named: list[int]) -> str | None:
    words = set(clause.words)
    if named:
        term, is_each = clause.terms[named[0]], clause.word_at(named[0] - 1) in ("each", "every")
        return f"{ALL}:{term.value}" if is_each or (term.word == FOES and "one" not in words) else None
    is_all = words & roles.TOGETHER and words & (roles.WE | roles.THE_PARTY | {"hero", "you"})
    return f"{ALL}:heroes" if words & roles.EVERYONE or is_all else None
