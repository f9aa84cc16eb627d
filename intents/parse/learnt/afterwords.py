"""What describes a fighter from behind its noun: "at the back", "with the crown", "who hit me"."""

from collections.abc import Sequence

from intents.lang.en import roles
from intents.parse.learnt.terms import ABSENT, FOE, FOES, HERO, ROLES, Term, words_in
from intents.words import Words

ATTACKER = "@attacker"
_LONGEST = 7
_NAMES = (FOE, FOES, ABSENT)


def afterword(terms: Sequence[Term], at: int, *, is_described: bool) -> tuple[list[str], int]:
    """The describing words from `at`, and where they end. `is_described` if adjectives came before."""
    words = words_in(terms)
    if at == len(words):
        return [], at
    for phrase, word in roles.DESCRIBING_PHRASES.items():
        if words[at : at + len(phrase)] == phrase:
            return [word] if word else [], at + len(phrase)
    is_unnamed = words[at - 1] not in ROLES
    by_words = filter(None, (way(words, at) for way in (_struck_by_a_hero, _state, _place)))
    if found := _ruled_out(terms, at) or _health(terms, at) or next(by_words, None):
        return found
    is_relative = words[at] in roles.RELATIVES | {"made"} or words[at].endswith("ing")
    is_owned = words[at] in roles.OWNING and words[at + 1 : at + 2] != ("my",)
    is_the_one = words[at - 2 : at] == ("the", "one") or words[at - 1] in roles.WHOEVER
    if is_described and words[at : at + 2] == ("with", "a"):
        return [], at  # "I hit the big one with a pan."
    if is_the_one or (is_unnamed and (is_relative or is_owned)) or words[at] in roles.WHO:
        return _anything(words, at)
    return [], at


def _ruled_out(terms: Sequence[Term], at: int) -> tuple[list[str], int] | None:
    """ "That isn't a hedgehog", "but not the king", or "except goblin one" after "any goblin"."""
    words = words_in(terms[at : at + _LONGEST])
    before = roles.BEFORE_ONE_RULED_OUT | roles.EXCEPT
    name = next((end for end, word in enumerate(words) if word not in before), None)
    if name is None or words[name] not in _NAMES or (roles.UNHURT | roles.EXCEPT).isdisjoint(words[:name]):
        return None
    noun, other = terms[at - 1], str(terms[at + name].value)
    is_one_of_them = noun.word not in ROLES or other.startswith(f"{noun.value} ")
    return ([f"not {other}"], at + name + 1) if is_one_of_them else None


def _struck_by_a_hero(words: Words, at: int) -> tuple[list[str], int] | None:
    """ "The one that the knight just hit"."""
    if words[at - 1] != "one" and words[at] not in roles.RELATIVES:
        return None
    for end, word in enumerate(words[at : at + _LONGEST], at + 1):
        if word in roles.STRUCK | roles.DONE_TO:
            return (["struck"], _past_idle_words(words, end)) if roles.STRIKERS & {*words[at:end]} else None
        if word not in roles.STRIKERS | roles.RELATIVES | roles.JUST | {"the", "was", "were", "as"}:
            break
    return None


def _health(terms: Sequence[Term], at: int) -> tuple[list[str], int] | None:
    """ "With the most hearts", "who has lost some health"."""
    rest = words_in(terms[at : at + _LONGEST])
    if rest[0] not in roles.RELATIVES | {"with", "has", "got"}:
        return None
    end = next((end for end, word in enumerate(rest, 1) if word in roles.HEALTH | {"left"}), 0)
    amounts = [roles.AMOUNTS_OF_HEALTH[word] for word in rest[:end] if word in roles.AMOUNTS_OF_HEALTH]
    amounts += [str(term.value) for term in terms[at : at + end] if term.is_number]
    return (amounts[:1], at + end) if amounts else None


def _state(words: Words, at: int) -> tuple[list[str], int] | None:
    """ "Who hit me", "that's nearly dead", "that hasn't been hurt yet"."""
    start = at + (words[at] in roles.RELATIVES)
    start += words[start : start + 2] in (("we", "haven't"), ("i", "haven't"))
    if start == at and words[at - 1] not in roles.WHOEVER and not words[at].startswith("nobody"):
        return None
    is_denied = False
    for end, word in enumerate(words[start : start + _LONGEST], start + 1):
        following = words[end : end + 2]
        victim = next((size for size, one in enumerate(following, 1) if one in ("me", "us", HERO)), 0)
        is_a_deed = word in roles.STRUCK | {"made"} or word.endswith(("ed", "ing"))
        if victim and is_a_deed and (victim == 1 or word not in roles.JUST):
            return [ATTACKER], _past_idle_words(words, end + victim)
        if word in roles.HURT | roles.STRUCK | {"touched"} and word not in roles.JUST:
            if is_denied or word in roles.HURT or "been" in words[start:end]:
                return ["healthy" if is_denied else "hurt"], _past_idle_words(words, end)
        elif word in roles.STATES and roles.STATES.isdisjoint(following[:1]):
            return [word] * (word != "left"), _past_idle_words(words, end)
        is_denied = is_denied or word in roles.UNHURT
        if word not in roles.JUST | roles.STATES | roles.WITHIN_A_PLACE | roles.UNHURT | {"has"}:
            break
    return None


def _place(words: Words, at: int) -> tuple[list[str], int] | None:
    start = at + (words[at] in roles.RELATIVES)
    start += words[start : start + 1] in (("right",), ("way",), ("is",))
    if start >= len(words) or words[start] not in roles.PLACE_OPENERS:
        return None
    is_named = words[at - 1] not in roles.SOMEBODY
    for end, word in enumerate(words[start + 1 : start + _LONGEST], start + 2):
        is_body_part = word in ("back", "side") and words[start] in ("in", "on", "from") and is_named
        if word in roles.PLACES and not is_body_part:
            return [word], end + (words[end : end + 1] == ("row",))
        if word not in roles.WITHIN_A_PLACE:
            break
    return None


def _anything(words: Words, at: int) -> tuple[list[str], int]:
    """ "The one who stole the cake" is somebody in particular, even if nobody here can say who."""
    ends = (
        end
        for end in range(at, len(words))
        if words[end] in roles.AFTER_A_DESCRIPTION or words[end : end + 2] in (("with", "my"), ("in", "the"))
    )
    end = min(next(ends, len(words)), at + _LONGEST)
    plain = roles.NEVER_DESCRIBING | roles.RELATIVES | roles.JUST | roles.WITHIN_A_PLACE - {"big"}
    telling = [word for word in words[at:end] if word not in plain and word not in ROLES]
    return (telling or [words[at]], end) if end > at else ([], at)


def _past_idle_words(words: Words, at: int) -> int:
    while at < len(words) and words[at] in roles.IDLE_AFTERWORDS and words[at:] != ("the",):
        if words[at] == "the" and words[at + 1] != "most":
            break
        at += 1
    return at
