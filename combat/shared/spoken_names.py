"""Finding the names in an answer to "who is playing?" or "what is this hero called?"."""

import re

from combat.core.names import LONGEST_NAME, name_key, tidy_name

MOST_WORDS = 3

_INTRODUCTION = re.compile(
    r"^(?:(?:um|uh|well|hi|hello|just|only|me|i am|i'm|it(?:'s| is)(?! called)|this is"
    r"|(?:my|his|her|their|its) name(?: is|'s)"
    r"|(?:he|she|it)(?: is|'s) called|call (?:him|her|it|them))(?:[\s,]+|$))+",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"(yes|yeah|no|nope|nobody|none|me|i|we|what|who|why|that's|help|wait|stop|ok|okay)(\s|$)", re.IGNORECASE
)
_PLAYING = re.compile(r"\s+(?:is|are|am) playing(?: too)?$", re.IGNORECASE)


def plain(answer: str) -> str:
    return tidy_name(answer).replace("\u2019", "'").strip(".!? ")


def names_in(answer: str) -> list[str]:
    """ "I'm Mia, and Leo" gives Mia and Leo. A sentence that is no name gives none."""
    parts = re.split(r",|&|\band\b", _PLAYING.sub("", plain(answer)))
    names = [_INTRODUCTION.sub("", part.strip()).strip("@.!? ") for part in parts]
    if any(len(name.split()) > MOST_WORDS for name in names):
        return []
    usable = (name for name in names if _could_be_a_name(name))
    return list({name_key(name): name.title() if name.islower() else name for name in usable}.values())


def _could_be_a_name(words: str) -> bool:
    return len(words) <= LONGEST_NAME and any(map(str.isalnum, words)) and not _NO_NAME.match(words)
