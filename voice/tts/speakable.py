"""Makes any text safe to hand to a speech engine, and cuts it into sentences."""

import re
import textwrap
import unicodedata

LONGEST_SENTENCE = 240
_MARKUP = re.compile(r"[\[\]<>{}\\|*_#~^`]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bMrs\.)\s+")


def plain(text: str) -> str:
    """Without what engines take as orders ([[phonemes]], tags, control characters) or spell out (emoji)."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs", "Co", "Cn", "So") else letter
        for letter in unicodedata.normalize("NFKC", text)
        if unicodedata.category(letter) != "Cf"
    )
    return " ".join(_MARKUP.sub(" ", "".join(kept)).split())


def has_words(text: str) -> bool:
    return any(letter.isalnum() for letter in text)


def sentences(text: str) -> list[str]:
    """The pieces to render one by one, none so long that it would keep the listener waiting."""
    return [
        piece
        for sentence in _SENTENCE_END.split(plain(text))
        for piece in textwrap.wrap(sentence, LONGEST_SENTENCE)
        if has_words(piece)
    ]
