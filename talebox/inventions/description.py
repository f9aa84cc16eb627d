"""Reading "a giant sock monster with five hearts", and the answers of an interview."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import Any, cast

import tomli
from num2words import num2words

from combat.core.names import LONGEST_NAME, name_key, without_article
from combat.core.plurals import plural
from combat.shared.spoken_names import plain
from talebox.inventions.invention import Size

MOST_NAME_WORDS = 4
MOST_TRAIT_WORDS = 8
MOST_LOOKS = 8
COUNTLESS = 10**6
TRAITS = ("talent", "fear", "noise")

_SUBJECT = r"(?:(?:it|he|she|they)(?:'s|'re| is| are)? |is |are )?"
_FEAR = (
    rf"{_SUBJECT}(?:(?:really|very) )*(?:(?:afraid|scared|frightened|terrified) of|hates|fears|doesn't like)"
)
_NOISE = rf"{_SUBJECT}(?:says?|goes|go|shouts|makes? (?:a|the) (?:noise|sound)(?: like)?|sounds like)"
_TALENT = rf"{_SUBJECT}(?:(?:(?:really|very) )*(?:good|great|best) at|can)"
_NAME = rf"{_SUBJECT}(?:called|named)"
_HEALTH_WORDS = r"(?:he?arts?|hit ?points?|health(?: points?)?|h ?p|lives)"
_CLAUSE_START = re.compile(
    rf"\s*,\s*(?:and |but )?|\s+(?:and )?(?:that|who|which)(?:'s)?\s+"
    r"|\s+(?:and\s+)?(?=with\b|made of\b|ha(?:s|ve)\b)"
    rf"|\s+and\s+(?=(?:{_FEAR}|{_NOISE}|{_TALENT}|{_NAME})\b|(?:\S+ ){{1,3}}{_HEALTH_WORDS}\b)"
    # What recognisers write for "that heals".
    r"|\s+(?:at|it)\s+(?=he[ae]ls\b)"
    r"|(?<!\bis)(?<!'s)\s+(?=called\b|named\b)",
    re.IGNORECASE,
)
_SIZE_FIRST = re.compile(
    r"(?:(?:really|very|super|great|big|giant|gigantic|huge|enormous|massive|large|ginormous|humongous"
    r"|small|tiny|little|teeny|weeny|new)[\s,]+)+(?=\w)",
    re.IGNORECASE,
)
_NO_IDEA = re.compile(
    r"(i )?(don't know|dunno|do not know|no idea|not sure)"
    r"|you (choose|pick|decide)|surprise (me|us)|anything",
    re.IGNORECASE,
)
_NOTHING = re.compile(rf"{_SUBJECT}(nothing|none|no|nope|skip|not|isn't|doesn't)\b.*", re.IGNORECASE)
_HUM = re.compile(r"^(?:(?:um+|uh+|er+|well|maybe|i think)[\s,.]+)+", re.IGNORECASE)
NO_THING = frozenset({"", "monster", "creature", "baddie", "pet", "animal", "item", "thing", "magic item"})
_TITLES = (
    "mr",
    "mister",
    "mrs",
    "miss",
    "sir",
    "lady",
    "lord",
    "king",
    "queen",
    "captain",
    "doctor",
    "princess",
)
_SMALL_WORDS = frozenset({"a", "an", "the", "and", "of", "with", "made", "has", "have", "like", "is", "in"})


@dataclass(frozen=True, kw_only=True)
class Description:
    """Whatever was not said is None."""

    thing: str = ""
    """What it is, as it was said: "giant sock monster"."""
    name: str | None = None
    size: Size | None = None
    amount: int | None = None
    talent: str | None = None
    fear: str | None = None
    noise: str | None = None
    looks: tuple[str, ...] = ()

    @property
    def plain_thing(self) -> str:
        """Without its size: "sock monster"."""
        size = _SIZE_FIRST.match(self.thing)
        return " ".join(self.thing[size.end() if size else 0 :].split()[-MOST_NAME_WORDS:])

    def overruled(self, given: Mapping[str, Any]) -> "Description":
        """By a command's slots: any of name, size, health, talent, fear and noise."""
        traits = {about: trait_in(given[about]) for about in TRAITS if given[about] is not None}
        others = {"name": given["name"], "size": size_in(given["size"] or ""), "amount": given["health"]}
        changes: dict[str, Any] = traits | {part: one for part, one in others.items() if one is not None}
        return replace(self, **changes)


def described(text: str, more: str = "") -> Description:
    whole = f"{_with_adjectives_joined(plain(text))}, {plain(more)}"
    thing, *clauses = _CLAUSE_START.split(re.sub(r"(?<=\d),(?=\d)", "", whole))
    thing = without_article(thing)
    if thing and (_is_a_clause(thing) or amount_in(thing) is not None):
        thing, clauses = "", [thing, *clauses]
    found = Description(thing=thing, size=size_in(thing), looks=looks_in(thing))
    for clause in filter(None, clauses):
        found = _with_clause(found, clause)
    return found


def _with_adjectives_joined(text: str) -> str:
    """The commas of "a big, hairy, blue monster" start no clause."""
    return re.sub(
        r"^((?:an? )?\w+, )(\w+, )*(?!and|who|that|which|with|called|it|he|she)",
        lambda run: run[0].replace(",", ""),
        text,
    )


def _is_a_clause(words: str) -> bool:
    opening = rf"(?:{_FEAR}|{_NOISE}|{_TALENT}|{_NAME}|that|who|which|with|made of|ha(?:s|ve)) "
    return bool(re.match(opening, words, re.IGNORECASE))


def _with_clause(found: Description, clause: str) -> Description:
    clause = re.sub(r"^(?:that|who|which)(?:'s)? ", "", clause, flags=re.IGNORECASE)
    if words := _after(_NAME, clause):
        return replace(found, name=words)
    if words := _after(_FEAR, clause):
        return replace(found, fear=trait_in(words))
    if words := _after(_NOISE, clause):
        return replace(found, noise=trait_in(words))
    if (amount := amount_in(clause)) is not None:
        is_a_deed = sort_of("effects", re.sub(_HEALTH_WORDS, "", clause)) or clause.lower().startswith("give")
        return replace(found, amount=amount, talent=trait_in(clause) if is_a_deed else found.talent)
    if (words := _after("(?:is )?an?", clause)) and name_key(found.thing) in NO_THING:
        return replace(found, thing=words, size=found.size or size_in(words), looks=looks_in(words))
    if words := _after(r"with|made of|has|have", clause):
        return replace(found, looks=(*found.looks, *looks_in(words))[:MOST_LOOKS])
    if (words := _after("is|be", clause) or clause) and len(words.split()) <= 2 and size_in(words):
        return replace(found, size=size_in(words))
    return replace(found, talent=trait_in(clause))


def _after(opening: str, clause: str) -> str | None:
    match = re.match(rf"(?:{opening})\s+(.+)", clause, re.IGNORECASE)
    return match[1] if match else None


def has_no_idea(answer: str) -> bool:
    return bool(_NO_IDEA.fullmatch(_HUM.sub("", plain(answer))))


def trait_in(answer: str) -> str:
    """ "Um, he's scared of the hoover" gives "the hoover", and "nothing" gives nothing."""
    words = _HUM.sub("", plain(answer))
    if _NOTHING.fullmatch(words) and not _after(_FEAR, words):
        return ""
    words = _after(f"{_FEAR}|{_NOISE}|{_TALENT}", words) or re.sub(r"(?i)^(it|he|she)('s| is)? ", "", words)
    words = " ".join(words.split()[:MOST_TRAIT_WORDS]).strip("\"'!?., ")[:LONGEST_NAME]
    return words[:1].lower() + words[1:]


def name_in(answer: str) -> str | None:
    words = _HUM.sub("", plain(answer))
    words = (
        _after(rf"{_NAME}|(?:its|it's|his|her) name is|(?:let's )?call (?:it|him|her)|it's|it is", words)
        or words
    )
    name = without_article(words).strip("@?\"'!., ")
    is_usable = len(name) <= LONGEST_NAME and len(name.split()) <= MOST_NAME_WORDS + 1
    if not (is_usable and any(map(str.isalnum, name))) or name.lower() in ("yes", "no", "nothing"):
        return None
    return " ".join(word if word in _SMALL_WORDS else word[0].upper() + word[1:] for word in name.split())


def takes_the(name: str, thing: str = "") -> bool:
    """ "Gerald" and "Stinky Pete" do not. "Sock Monster" does, and so does a "Dragon" that is a dragon."""
    words = name_key(name).split()
    is_a_kind = words[-1] == "monster" or not {words[-1], plural(words[-1])}.isdisjoint(
        name_key(thing).split()
    )
    return is_a_kind and words[0].rstrip(".") not in _TITLES


def looks_in(words: str) -> tuple[str, ...]:
    found = (word for word in re.findall(r"[^\W\d_][\w'-]{0,30}", words.lower()) if word not in _SMALL_WORDS)
    return tuple(dict.fromkeys(word for word in found if word not in NO_THING))[:MOST_LOOKS]


def size_in(words: str) -> Size | None:
    return cast(Size | None, sort_of("sizes", re.sub(r"(?i)\bnot (?:very |too )?\w+", "", words), whole=True))


def amount_in(words: str) -> int | None:
    """The number of hearts that is spoken of."""
    found = re.search(rf"((?:\S+ ){{1,4}}){_HEALTH_WORDS}\b", words.lower().replace("\u2212", "-"))
    if found is None:
        return None
    said = found[1].strip()
    if re.search(r"hundred|thousand|illion|infinit|endless|unlimited|\d{7}", said):
        return COUNTLESS
    if re.search(r"\b(no|minus|negative)\b|-\d", said):
        return 0
    if digits := re.search(r"\d+", said):
        return int(digits[0])
    last = said.replace("-", " ").split()
    numbers = _numbers()
    return next((numbers[one] for one in (" ".join(last[-2:]), last[-1]) if one in numbers), None)


@cache
def _numbers() -> dict[str, int]:
    return {"a": 1} | {str(num2words(number)).replace("-", " "): number for number in range(100)}


def sort_of(section: str, words: str, *, whole: bool = False) -> str | None:
    """Which of a section of words.toml the child's words are about. `whole` matches whole words only."""
    for word in re.findall(r"\w+", name_key(words)):
        for sort, stems in _words()[section].items():
            if any(
                f"{word}.".startswith(f"{stem.rstrip('.')}." if whole else stem) for stem in stems.split()
            ):
                return sort
    return None


def reward_called(thing: str) -> str | None:
    """The action that gives it and any amount, if it is something that the rules give out."""
    said = name_key(thing).removeprefix("more ").removeprefix("extra ")
    return next((action for action, names in _words()["rewards"].items() if said in names.split(", ")), None)


@cache
def _words() -> dict[str, dict[str, str]]:
    return tomli.loads(resources.files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
