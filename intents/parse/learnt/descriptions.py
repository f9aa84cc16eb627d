"""Gathers the words that point at one fighter into one term: "the big skeleton at the back"."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from intents.lang.en import roles
from intents.lang.en.numbers import ORDINALS
from intents.parse.learnt.afterwords import ATTACKER, afterword
from intents.parse.learnt.terms import (
    ABSENT,
    FIGHTERS,
    FOE,
    FOES,
    HERO,
    ITEM,
    NUMBER,
    ONE,
    ROLES,
    Term,
    words_in,
)
from intents.words import Words
from voice.phonetics import outline, run_together, sound_likeness

DESCRIBED = "@described:"
ANY_OF_THEM = "any"
_MOST_ADJECTIVES = 3


def with_descriptions(terms: Sequence[Term], describing: Collection[str]) -> list[Term]:
    """`describing` holds the words that describe somebody at the table, such as "bird" and "prickly"."""
    joined: list[Term] = []
    at = 0
    while at < len(terms):
        term, at = _next_in_line(terms, at, joined) or _phrase(terms, at, describing) or (terms[at], at + 1)
        joined.append(term)
    return joined


def with_sound_alikes(term: Term, describing: frozenset[str]) -> Term:
    """ "The herd one" may be the hurt one. The word as heard stays first, since it may fit somebody too."""
    words = describing_words_in(term.value)
    alike = [one for word in words if word not in describing and (one := _sounding_like(word, describing))]
    if not alike:
        return term
    return replace(term, value=_described([*words, *alike], name_in(term.value)))


@lru_cache(256)
def _sounding_like(word: str, describing: frozenset[str]) -> str | None:
    """None if two are as near. Of "head" and "hurt", it is a state that people say before "one"."""
    near = [one for one in describing if outline(run_together(one)) == outline(run_together(word))]
    scores = {one: (one in roles.STATES, sound_likeness(word, one)) for one in near}
    best = [one for one, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def describing_words_in(value: object) -> list[str]:
    return str(value).split(":")[1].split(",") if str(value).startswith(DESCRIBED) else []


def name_in(description: object) -> str:
    return "".join(str(description).split(":", 2)[2:])


def _next_in_line(terms: Sequence[Term], at: int, earlier: Sequence[Term]) -> tuple[Term, int] | None:
    """After "the first orc", "the second" is Orc 2."""
    article, place, after = (*words_in(terms[at : at + 3]), "", "")[:3]
    if article != "the" or place not in ORDINALS or after not in ("", "one", HERO, *roles.JOINERS):
        return None
    names = (renumbered(term.value, ORDINALS.index(place) + 1) for term in earlier[::-1] if term.word == FOE)
    name, end = next(names, None), at + 2 + (after == "one")
    return (Term(FOE, terms[at].start, terms[end - 1].end, name), end) if name else None


def renumbered(name: object, number: object) -> str | None:
    """Another of the same group, if `name` has a number: Goblin 2 for Goblin 1."""
    group, _, old = str(name).rpartition(" ")
    return f"{group} {number}" if old.isdecimal() else None


def _phrase(terms: Sequence[Term], at: int, describing: Collection[str]) -> tuple[Term, int] | None:
    words = words_in(terms)
    first, head = _noun_phrase(words, at, describing)
    if head is None:
        return None
    term = terms[head]
    if term.word == ITEM:
        return (replace(term, start=terms[at].start), head + 1) if head == at + 1 else None
    adjectives = [word for word in words[first:head] if word not in roles.NOT_DESCRIBING]
    if term.word == HERO:
        return None if adjectives else (replace(term, start=terms[at].start), head + 1)
    is_one_of = term.word not in ROLES and words[head + 1 : head + 2] == ("of",)
    adjectives += [term.word] * (is_one_of and term.word in ORDINALS)
    if is_one_of and (group := _noun_phrase(words, min(head + 2, len(words) - 1), describing))[1]:
        adjectives += [word for word in words[group[0] : group[1]] if word not in roles.NOT_DESCRIBING]
        head, term = group[1], terms[group[1]]
    elif head == at and is_one_of:
        return None
    is_named = term.word in FIGHTERS
    if not is_named and term.word not in roles.SOMEBODY | roles.VAGUE | roles.OBJECT_PRONOUNS:
        adjectives.append(term.word)
    more, end = afterword(terms, head + 1, is_described=bool(adjectives))
    if term.word in roles.WHOEVER and end == head + 1:
        return None
    more += [ANY_OF_THEM] * (is_one_of and not is_named and bool(adjectives))
    value = _value([*adjectives, *more], term, "the" if is_one_of else words[at])
    role = term.word if is_named else ONE if term.word in ("one", "ones", *roles.VAGUE) else FOE
    role = FOES if term.word in roles.ALL_THE_FOES and not adjectives + more else role
    role = FOE if is_one_of and role == FOES else role
    return Term(role, terms[at].start, terms[end - 1].end, value, term.certainty), end


def _noun_phrase(words: Words, at: int, describing: Collection[str]) -> tuple[int, int | None]:
    """Where its adjectives start, and where its noun stands."""
    if words[at] in roles.DETERMINERS | {"all"} and words[at + 1 : at + 3] == (NUMBER, FOES):
        return at + 2, at + 2  # "The three goblins" are no newcomers.
    if words[at] in roles.DETERMINERS:
        return at + 1, _head(words, at + 1, describing)
    is_aimed_at = at > 0 and words[at - 1] in roles.AIMING
    if words[at] in roles.LOOSE_DETERMINERS and (head := _head(words, at + 1, describing)):
        is_somebody = words[head] in roles.SOMEBODY_BY_RANK or (is_aimed_at and words[head] not in ROLES)
        return at + 1, head if is_somebody else None
    return at, _bare_head(words, at, describing)


def _head(words: Words, first: int, describing: Collection[str]) -> int | None:
    """Where the noun stands that the words from `first` lead up to."""
    fallback = None
    for at in range(first, min(first + _MOST_ADJECTIVES + 1, len(words))):
        word = words[at]
        if word == "one" and not roles.COUNTED.isdisjoint(words[at + 1 : at + 2]):
            break
        is_one_of = word in ORDINALS and words[at + 1 : at + 2] == ("of",)
        if word in FIGHTERS or word == ITEM or word in roles.SOMEBODY or is_one_of:
            return at
        if word in roles.VAGUE and fallback == at - 1:
            return at
        joins_two = word == "and" and words[at - 1] in describing and "one" in words[at : at + 3]
        if (word in roles.NEVER_DESCRIBING and not joins_two) or word in ROLES:
            break
        is_noun = (
            (word in describing or word.removesuffix("s") in describing)
            and word not in roles.NOT_DESCRIBING
            and word not in roles.GEAR_AND_BODY
            and word not in roles.PLACES
        )
        if word in roles.SOMEBODY_BY_RANK or is_noun or roles.WHO.intersection(words[at + 1 : at + 2]):
            fallback = at
    if fallback is None or words[first - 2 : first - 1] == ("in",):
        return None
    return fallback if roles.AFTER_A_NOUN.issuperset(words[fallback + 1 : fallback + 2]) else None


def _bare_head(words: Words, at: int, describing: Collection[str]) -> int | None:
    """With no "the": a name, "whoever", "one of" or a small child's "big one"."""
    if words[at] in (FOE, FOES, *roles.WHOEVER) or words[at : at + 2] == ("one", "of"):
        return at
    if at == 0 and words[0] in ("him", "her") and roles.OWNING.intersection(words[1:2]):
        return at  # "Him with the crown."
    is_adjective = words[at] in describing or words[at] in (roles.OTHER | roles.SAME) - {"another"}
    is_adjective = is_adjective and words[max(at - 1, 0) : at + 1] != ("go", "back")
    noun, after = (*words[at + 1 : at + 3], "", "")[:2]
    if is_adjective and (noun == FOE or (noun == "one" and after in roles.AFTER_A_NOUN | {"", "as"})):
        return at + 1
    is_expected = len(words) == 1 or (at > 0 and words[at - 1] in roles.AIMING and words[at] != "least")
    if is_expected and noun in roles.SOMEBODY - {"one"} and words[at] not in roles.NEVER_DESCRIBING:
        return at + 1
    is_a_nickname = words[at] in describing and words[at] not in roles.PLACES | roles.GEAR_AND_BODY
    return _head(words, at, describing) if is_expected and is_a_nickname else None


def _value(words: list[str], head: Term, determiner: str) -> str:
    name = str(head.value) if head.word in FIGHTERS else ""
    if head.word == ABSENT:
        return name
    if name and (roles.NEAREST.issuperset(words) or name[-1].isdecimal()):
        return name
    if ATTACKER in words:
        return ATTACKER
    if roles.SAME.intersection(words) or (not words and determiner in roles.POINTING):
        return name or "@it"
    if name and words[0] in ORDINALS:
        return f"{name} {ORDINALS.index(words[0]) + 1}"
    if not name and len(words) == 1:
        for group, value in ((roles.OTHER, "@other"), (roles.HURT, "@hurt"), (roles.NEAREST, "@any")):
            if words[0] in group:
                return value
    return _described(words, name) if words else "@any"


def _described(words: list[str], name: str) -> str:
    return f"{DESCRIBED}{','.join(words)}{f':{name}' if name else ''}"
