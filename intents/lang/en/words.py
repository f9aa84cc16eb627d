"""The few words that the grammar and the parser must know, whatever the phrase files hold."""

from intents.lang.en.numbers import COUNTING_WORDS

ARTICLE = "the"
ARTICLES = (ARTICLE, "a")
OPEN_A_COMMAND = frozenset({"the", "i", "i'm", "i'll"})
KEEP_APOSTROPHE = frozenset({"we'd", "we'll", "we're", "he'll", "she'd", "i'll"})
"""Without their apostrophes these would be other words."""

INTRODUCTIONS = (("my", "name", "is"), ("it's",), ("i'm",), ("the",))
NEVER_A_NAME = COUNTING_WORDS | {
    "yes",
    "yeah",
    "no",
    "stop",
    "wait",
    "undo",
    "it",
    "him",
    "her",
    "them",
    "you",
}

DECOYS_ANYWHERE = ("not", "don't", "won't", "doesn't", "didn't", "can't", "never", "should", "might")
DECOYS_AT_THE_START = ("did", "does", "shall", "if", "when", "maybe")
DECOYS_INSTEAD_OF = {"isn't": "is", "wasn't": "is", "aren't": "are"}

GRUNTS = {("uh", "huh"): "yeah", ("mm", "hmm"): "yeah", ("mm", "hm"): "yeah", ("nuh", "uh"): "nope"}
"""Hums that together are a word."""

_PLURAL_ENDINGS = ("s", "men", "ren", "ice", "eet", "eeth", "eese")


def is_plural(said: str, name: str) -> bool:
    """Whether a word that was said for this name, or for its last word, means several."""
    return said.endswith(_PLURAL_ENDINGS) and not said.endswith("'s") and not name.lower().endswith(said[-3:])
