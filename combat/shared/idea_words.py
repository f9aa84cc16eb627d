"""Reading a player's own words for an idea or an ability: what they hope for, and how to say it back."""

import re

from combat.core.names import tidy_name

LONGEST_IDEA = 200

_CUES = {
    "leave": r"""(go|goes|going|run|runs|fly|flies|walks?)\ (away|home|off)|leaves?
        |gives?\ up|surrenders?
        |(be|make|makes|become|are)\ (\w+\ ){0,2}friends?|befriends?
        |(scare|frighten|chase|send|shoo)s?|bribes?|offers?|persuades?
        |let\ us\ (past|pass|through)|stop\ fighting""",
    "heal": r"heal\w*|mend\w*|cures?|bandages?|plasters?|better|medicine",
    "calm": r"hug\w*|cuddl\w*|kiss\w*|calm\w*|sooth\w*|strokes?|pats?|kind\w*|comfort\w*|love|gives?|shares?",
    "stun": r"""trip\w*|tie[sd]?|tickl\w*|distract\w*|sleep\w*|lullaby|trap\w*|freez\w*|frost|dazzl\w*
        |confus\w*|dizzy|net|web|glue|stuck|slips?|banana|blind\w*|laugh\w*|jokes?|trick\w*
        |grabs?|wraps?|hypnoti\w*|eyes""",
    "wound": r"""hit\w*|kick\w*|punch\w*|thr[oe]w\w*|drop\w*|push\w*|shoves?|smash\w*|squash\w*|bonk\w*
        |bash\w*|(jump|land|sit|stomp|stamp)s?\ on|shoot\w*|shot|blast\w*|zap\w*|fire\w*|bit(e|es|ing)
        |knock\w*|strikes?|slams?|bomb\w*|attack\w*|chop\w*|pok(e|es|ing)|swings?""",
    "inspire": r"cheer\w*|encourag\w*|protect\w*|shield\w*|help\w*|brave\w*|luck\w*",
}
"""The first that fits counts."""
_PATTERNS = {hope: re.compile(rf"\b({cues})\b", re.IGNORECASE | re.VERBOSE) for hope, cues in _CUES.items()}

_PREAMBLE = re.compile(
    r"^(?:(?:can|could|may) (?:i|we)|let's|let me|(?:i|we)(?:'m| am|'re| are)? "
    r"(?:(?:want|going|try|trying|would like) to|wanna|gonna|will)|(?:i|we)'(?:ll|d like to))\s+",
    re.IGNORECASE,
)
_SECOND_PERSON = {
    "i am": "you are", "i be": "you are", "i was": "you were", "i'm": "you're",
    "i'll": "you'll", "i've": "you've", "i'd": "you'd",
    "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself",
    "we": "you", "we're": "you're", "us": "you", "our": "your", "ourselves": "yourselves",
}  # fmt: skip
_FIRST_PERSON = re.compile(
    rf"\b({'|'.join(sorted(_SECOND_PERSON, key=len, reverse=True))})\b(?!')", re.IGNORECASE
)
_HAS_SUBJECT = re.compile(r"(you|he|she|it|they|the|an?|your|his|her|every\w+)\b", re.IGNORECASE)


def tidy_idea(words: str) -> str:
    words = tidy_name(words).replace("\u2019", "'").strip(".,!? ")
    return words if len(words) <= LONGEST_IDEA else words[:LONGEST_IDEA].rsplit(" ", 1)[0]


def hoped_for(words: str) -> str | None:
    return next((hope for hope, pattern in _PATTERNS.items() if pattern.search(words)), None)


def retold(idea: str, actor: str, names: frozenset[str]) -> str:
    """ "I give him my sandwich" becomes "you give him your sandwich". `names` are in lower case."""
    words = _FIRST_PERSON.sub(lambda match: _SECOND_PERSON[match[1].lower()], _PREAMBLE.sub("I ", idea))
    first = words.lower().partition(" ")[0]
    if _HAS_SUBJECT.match(words) or any(name.partition(" ")[0] == first for name in names):
        return words
    is_third_person = first.endswith("s") and not first.endswith("ss")
    return f"{actor if is_third_person else 'you'} {words[:1].lower()}{words[1:]}"
