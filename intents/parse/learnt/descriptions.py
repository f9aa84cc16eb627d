"""Gathers the words that point at one fighter into one term: "the big skeleton at the back"."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from intents.lang.en import roles
from intents.lang.en.numbers import ORDINALS
from intents.lang.en.words import ARTICLE
from intents.parse.learnt.terms import ABSENT, FIGHTERS, FOE, FOES, HERO, ITEM, ONE, ROLES, Term, words_in
from intents.words import Words

DESCRIBED = "@described:"
_MOST_ADJECTIVES = 3
_LONGEST_AFTERWORD = 5


def with_descriptions(terms: Sequence[Term], describing: Collection[str]) -> list[Term]:
    """`describing` holds the words that describe somebody at the table, such as "bird" and "prickly"."""
    joined: list[Term] = []
    at = 0
    while at < len(terms):
        term, at = _phrase(terms, at, describing) or (terms[at], at + 1)
        joined.append(term)
    return joined


def _phrase(terms: Sequence[Term], at: int, describing: Collection[str]) -> tuple[Term, int] | None:
    words = words_in(terms)
    has_determiner = words[at] in roles.DETERMINERS
    head = _head(words, at + 1, describing) if has_determiner else _bare_head(words, at, describing)
    if head is None:
        return None
    term = terms[head]
    if term.word == ITEM:
        return (replace(term, start=terms[at].start), head + 1) if head == at + 1 else None
    adjectives = [word for word in words[at + has_determiner : head] if word not in roles.NOT_DESCRIBING]
    if term.word == HERO:
        return None if adjectives else (replace(term, start=terms[at].start), head + 1)
    is_named = term.word in FIGHTERS
    if not is_named and term.word not in roles.SOMEBODY:
        adjectives.append(term.word)
    more, end = _afterword(words, head + 1)
    if adjectives and words[head + 1 : head + 3] == ("with", "a"):
        more, end = [], head + 1
    if not (adjectives or more or is_named):
        more, end = _anything_after(words, head + 1)
    value = _value([*adjectives, *more], term, words[at])
    is_known = term.word != "one" and term.word != "ones"
    role = term.word if is_named else FOE if is_known else ONE
    return Term(role, terms[at].start, terms[end - 1].end, value, term.certainty), end


def _head(words: Words, first: int, describing: Collection[str]) -> int | None:
    """Where the noun stands that the words from `first` lead up to."""
    fallback = None
    for at in range(first, min(first + _MOST_ADJECTIVES + 1, len(words))):
        word = words[at]
        if word in FIGHTERS or word == ITEM or word in roles.SOMEBODY:
            return at
        joins_two = word == "and" and words[at - 1] in describing and "one" in words[at : at + 3]
        if (word in roles.NEVER_DESCRIBING and not joins_two) or word in ROLES:
            break
        is_noun = (
            word in describing
            and word not in roles.NOT_DESCRIBING
            and word not in roles.GEAR_AND_BODY
            and word not in roles.PLACES
        )
        if word in roles.SOMEBODY_BY_RANK or is_noun:
            fallback = at
    if fallback is None or words[first - 2 : first - 1] == ("in",):
        return None
    return fallback if roles.AFTER_A_NOUN.issuperset(words[fallback + 1 : fallback + 2]) else None


def _bare_head(words: Words, at: int, describing: Collection[str]) -> int | None:
    """With no "the": a name, or a small child's "big one"."""
    if words[at] in (FOE, FOES):
        return at
    is_adjective = words[at] in describing or words[at] in roles.OTHER - {"another"}
    return at + 1 if is_adjective and words[at + 1 : at + 2] in ((FOE,), ("one",)) else None


def _afterword(words: Words, at: int) -> tuple[list[str], int]:
    """The describing words in "at the back", "with the crown" or "who hit me", and where those end."""
    opener, rest = words[at : at + 1], words[at + 1 : at + 1 + _LONGEST_AFTERWORD]
    if not opener:
        return [], at
    for phrase, word in roles.DESCRIBING_PHRASES.items():
        if words[at : at + len(phrase)] == phrase:
            return [word], at + len(phrase)
    if words[at - 1] == "one" and (struck := _struck_by_a_hero(words, at)):
        return ["hurt"], struck
    if opener[0] in roles.RELATIVES:
        return _relative(rest, at)
    if opener[0] == "right" and rest and rest[0] in roles.PLACE_OPENERS:
        more, end = _afterword(words, at + 1)
        return more, end if more else at
    if opener[0] not in roles.PLACE_OPENERS:
        return [], at
    is_unnamed = words[at - 1] in roles.SOMEBODY
    for offset, word in enumerate(rest):
        is_body_part = word in ("back", "side") and opener[0] in ("in", "on", "from") and not is_unnamed
        is_place = word in roles.PLACES and opener[0] != "with" and not is_body_part
        is_owned = opener[0] in ("with", "holding", "wearing") and word not in roles.WITHIN_A_PLACE
        if is_place or (is_owned and _is_theirs(word, rest[:offset], is_unnamed)):
            has_row = rest[offset + 1 : offset + 2] == ("row",)
            return [word], at + offset + 2 + has_row
        if word not in roles.WITHIN_A_PLACE:
            break
    return [], at


def _struck_by_a_hero(words: Words, at: int) -> int | None:
    """Where "the one that the knight just hit" ends."""
    for end, word in enumerate(words[at : at + _LONGEST_AFTERWORD], at + 1):
        if word in roles.STRUCK | {"hitting"}:
            return end if not roles.STRIKERS.isdisjoint(words[at:end]) else None
        if word not in roles.STRIKERS | roles.RELATIVES | roles.JUST | {ARTICLE, "was", "were"}:
            break
    return None


def _anything_after(words: Words, at: int) -> tuple[list[str], int]:
    """ "The one who stole the cake" is somebody in particular, even if nobody here can say who."""
    opener = words[at] if at < len(words) else ""
    if words[at - 2 : at] != (ARTICLE, "one") or opener in roles.JOINERS | {""}:
        return [], at
    end = next((end for end in range(at + 1, len(words)) if words[end] in roles.JOINERS), len(words))
    end = min(end, at + _LONGEST_AFTERWORD)
    plain = roles.NEVER_DESCRIBING | roles.RELATIVES | roles.JUST
    return [word for word in words[at:end] if word not in plain and word not in ROLES] or [opener], end


def _is_theirs(thing: str, before: Words, is_unnamed: bool) -> bool:
    """ "The one with the crown" wears it. In "hit the goblin with a pan" it is the attacker's."""
    return is_unnamed and thing not in roles.SPEAKER and thing not in ROLES and "his" not in before


def _relative(rest: Words, at: int) -> tuple[list[str], int]:
    for offset, word in enumerate(rest):
        following = rest[offset + 1 : offset + 2]
        if word in roles.STRUCK and following and following[0] in ("me", "us", HERO):
            return ["@attacker"], at + offset + 3
        if word in roles.UNHURT and following and following[0] in roles.HURT:
            return ["healthy"], at + offset + 3
        if word in roles.STATES and not (following and following[0] in roles.STATES):
            return ["hurt" if word == "dead" else word], at + offset + 2
        if word not in roles.JUST | roles.STATES | roles.WITHIN_A_PLACE:
            break
    return [], at


def _value(words: list[str], head: Term, determiner: str) -> str:
    name = str(head.value) if head.word in FIGHTERS else ""
    if head.word == ABSENT:
        return name
    if name and (roles.NEAREST.issuperset(words) or name[-1].isdecimal()):
        return name
    if "@attacker" in words:
        return "@attacker"
    if roles.SAME.intersection(words) or (not words and determiner != "the"):
        return name or "@it"
    if name and words[0] in ORDINALS:
        return f"{name} {ORDINALS.index(words[0]) + 1}"
    if not name and len(words) == 1:
        for group, value in ((roles.OTHER, "@other"), (roles.HURT, "@hurt"), (roles.NEAREST, "@any")):
            if words[0] in group:
                return value
    return f"{DESCRIBED}{','.join(words)}{f':{name}' if name else ''}" if words else "@any"
