"""What the box last heard and made of it, so that a family can tell "not heard" from "not understood"."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal

from combat.core.names import name_key, tidy_name
from talebox.notices import Notice, NotUnderstood
from talebox.reply import Reply

LONGEST_SHOWN = 160
MASK = "✦✦✦"
LIKENESS = 0.7
"""Words at least this much like the magic word are masked, in case it was misheard or mistyped."""
SECRET_ACTIONS = frozenset({"quiet_help", "set_stat"})

Verdict = Literal["understood", "refused", "puzzled", "ignored"]


@dataclass(frozen=True)
class Heard:
    words: str
    verdict: Verdict
    is_private: bool

    def for_the_children(self) -> "Heard":
        return replace(self, words="") if self.is_private else self


def heard_in(reply: Reply, magic_word: str | None, *, is_the_grown_ups: bool = False) -> Heard | None:
    """The grown-up's words may hold a secret, and words that came to nothing a badly heard magic word."""
    if not reply.heard:
        return None
    words = tidy_name(reply.heard)
    words = (_masked(words.split()[:LONGEST_SHOWN], magic_word) if magic_word else words)[:LONGEST_SHOWN]
    verdict: Verdict = reply.outcome if reply.outcome in ("refused", "ignored") else "understood"
    if any(isinstance(event, NotUnderstood) or event == Notice("pardon") for event in reply.events):
        verdict = "puzzled"
    is_secret = reply.order is not None and reply.order.action in SECRET_ACTIONS
    return Heard(
        words, verdict, is_the_grown_ups or is_secret or bool(magic_word and verdict != "understood")
    )


def _letters(words: list[str]) -> str:
    return "".join(filter(str.isalnum, name_key(" ".join(words))))


def _masked(words: list[str], magic_word: str) -> str:
    """It may have been heard as more words than it has, or fewer."""
    likeness = SequenceMatcher(b=_letters([magic_word]))

    def like(places: range) -> float:
        likeness.set_seq1(_letters(words[places.start : places.stop]))
        return likeness.ratio()

    longest = len(magic_word.split()) + 2
    runs = [range(start, start + count + 1) for start in range(len(words)) for count in range(longest)]
    hidden: set[int] = set()
    for run in sorted((run for run in runs if like(run) >= LIKENESS), key=like, reverse=True):
        if hidden.isdisjoint(run):
            hidden.update(run)
    shown = (MASK if place in hidden else word for place, word in enumerate(words))
    return " ".join(word if word == MASK else " ".join(alike) for word, alike in groupby(shown))
