"""Whom a clause names or describes, and in what role."""

from itertools import pairwise

from intents.grammar.entries import NAMED
from intents.grammar.lexicon import STRANGER_MARK
from intents.lang.en import roles
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.descriptions import DESCRIBED
from intents.parse.learnt.terms import FIGHTERS, FOE, FOES, HERO, ONE

ME, IT, ANY, ALL, HURT, OTHER = "@me", "@it", "@any", "@all", "@hurt", "@other"
_LONGEST_SUBJECT = 5
_RULING_OUT = roles.NOT | roles.EXCEPT


def mentioned(clause: Clause) -> list[int]:
    """Where fighters are named or described, less any that are ruled out: "not the orc"."""
    return [
        at
        for at, word in enumerate(clause.words)
        if word in FIGHTERS and clause.word_at(at - 1) not in _RULING_OUT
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
    if value in (OTHER, ANY):
        value = any_but(clause) or value
    foes = names - clause.sentence.context.heroes
    if value.startswith((DESCRIBED, OTHER)) and len(foes) == 1 and term.word == ONE:
        return min(foes)
    is_here = value.startswith("@") or value in names
    return value if is_here else f"{STRANGER_MARK}{value.lower()}"


def any_but(clause: Clause) -> str | None:
    """Whoever is not the foe that the clause rules out, if it does."""
    foes = (one for before, one in pairwise(clause.terms) if before.word in _RULING_OUT and one.word == FOE)
    return next((f"{DESCRIBED}not {one.value}" for one in foes), None)


def subjects_of(clause: Clause) -> list[int]:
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


def is_by_everyone(clause: Clause) -> bool:
    """ "Everyone", "we all", "all three of us" and "the whole team", but not a plain "we"."""
    opening = set(clause.words[:_LONGEST_SUBJECT])
    is_all = any(
        word in roles.TOGETHER and (clause.word_at(at - 1) in roles.WE or roles.THE_PARTY & opening)
        for at, word in enumerate(clause.words[:_LONGEST_SUBJECT])
    )
    is_all = is_all or (clause.words[0] == "all" and "them" in opening)
    is_joint = opening & roles.WE and {"together", "each"}.intersection(clause.words)
    return is_all or bool(roles.EVERYONE & {*opening, clause.words[-1]} or is_joint)


def finally_meant(clause: Clause, places: list[int]) -> int:
    """The first, unless the speaker put it right: "the orc, no, the goblin". A name beats "the one"."""
    repaired = [at for at in places[1:] if roles.REPAIRS.intersection(clause.words[places[0] : at])]
    if clause.word_at(places[0] - 1) in roles.ON_THE_WAY:
        places = [at for at in places if clause.word_at(at - 1) in roles.AIMING] or places
    definite = [at for at in places if clause.terms[at].value not in (IT, ANY)]
    return repaired[-1] if repaired else (definite or places)[0]


def listed_together(clause: Clause, named: list[int]) -> list[str]:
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
        between = clause.words[places[-1] + 1 : at]
        if is_next or (between and roles.JOINERS.issuperset(between)):
            places.append(at)
    return [value_at(clause, at, counts=False) for at in places]


def is_a_whole_group(clause: Clause) -> bool:
    return (FOES in clause.words and "one" not in clause.words) or not {"all", "every"}.isdisjoint(
        clause.words
    )


def group_meant(clause: Clause, named: list[int]) -> str | None:
    words = set(clause.words)
    if named:
        term, is_each = clause.terms[named[0]], clause.word_at(named[0] - 1) in ("each", "every")
        group = "monsters" if term.value == ANY else term.value
        return f"{ALL}:{group}" if is_each or (term.word == FOES and "one" not in words) else None
    is_all = words & roles.TOGETHER and words & (roles.WE | roles.THE_PARTY | {"hero", "you"})
    return f"{ALL}:heroes" if words & roles.EVERYONE or is_all else None
