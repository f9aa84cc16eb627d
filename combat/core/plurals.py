"""One and many, for the names that families give to monsters and things.

inflect was tried: it takes seconds to import, and gives "Thiefs", "Fairys" and "Mummys" for names.
"""

import re

ACRONYM = 3
"""The most capitals that are read as letters: "UFOs"."""

_SAME = ("sheep", "fish", "deer", "moose", "bison", "cyclops", "children", "people", "teeth", "feet", "mice")
_ODD_ENDINGS = {
    **{word: word for word in _SAME},
    **{word: f"{word}s" for word in ("human", "shaman", "talisman", "roman", "german", "ottoman", "caiman")},
    **{word: f"{word}s" for word in ("mongoose", "blouse", "monarch", "stomach")},
    **{word: f"{word}es" for word in ("potato", "tomato", "hero", "volcano", "echo", "mosquito", "tornado")},
    **{word: f"{word}es" for word in ("mantis", "ibis", "iris", "rhinoceros")},
    **{word: f"{word[:-1]}ves" for word in ("lf", "thief", "leaf", "loaf", "dwarf", "scarf", "hoof")},
    "knife": "knives",
    "wife": "wives",
    "man": "men",
    "child": "children",
    "person": "people",
    "tooth": "teeth",
    "foot": "feet",
    "goose": "geese",
    "mouse": "mice",
    "louse": "lice",
    " ox": " oxen",
}
_RULES = ((r"(?<=[^aeiou])y$", "ies"), (r"(ss|us|x|z|ch|sh)$", r"\1es"), (r"s?$", "s"))
_AFTER_THE_NOUN = re.compile(r"[ -](?:of|in|from|with|at)[ -].*|$")


def plural(name: str) -> str:
    """ "Cake Thief" gives "Cake Thieves", and "Potion of Speed" gives "Potions of Speed"."""
    if name.isupper() and len(name) > ACRONYM:
        return plural(name.lower()).upper()
    head, tail = _split(name)
    if odd := next((one for one in _ODD_ENDINGS if f" {head.lower()}".endswith(one)), None):
        kept = len(head) - len(odd.strip()) + 1
        return head[:kept] + _ODD_ENDINGS[odd].strip()[1:] + tail
    pattern, ending = next(rule for rule in _RULES if re.search(rule[0], head))
    return re.sub(pattern, ending, head, count=1) + tail


def singulars(name: str) -> list[str]:
    """What a lower-case name may be the plural of."""
    head, tail = _split(name)
    endings = {"": "s", "y": "ies", **_ODD_ENDINGS}.items()
    stems = [
        f" {head}".removesuffix(many) + one
        for one, many in (*endings, ("", "es"))
        if f" {head}".endswith(many)
    ]
    return [stem.strip() + tail for stem in stems]


def _split(name: str) -> tuple[str, str]:
    tail = _AFTER_THE_NOUN.findall(name)[0]
    return name.removesuffix(tail), tail
