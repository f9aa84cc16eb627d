"""Makes any text safe to hand to a speech engine, and cuts it into sentences."""

import re
import textwrap
import unicodedata

LONGEST_SENTENCE = 240
_MARKUP = re.compile(r"[\[\]<>{}\\|*_#~^`]")
TITLES = {
    "Capt": "Captain",
    "Dr": "Doctor",
    "Lt": "Lieutenant",
    "Mr": "Mister",
    "Mrs": "Missus",
    "Ms": "Miz",
    "Mt": "Mount",
    "Prof": "Professor",
    "Sgt": "Sergeant",
    "St": "Saint",
}
_TITLE = re.compile(rf"(?<![^ (\x22])({'|'.join(TITLES)})(?:\. ?| )(?=\S)", re.IGNORECASE | re.ASCII)
SUFFIXES = {"jr": "Junior", "sr": "Senior"}
_SUFFIX = re.compile(r"(?<=\w )([JS]r)\b(?:\.(?= [a-z]|[,'!?]))?")
# Not a lone I or X, which are more often a word and a letter: "Mia and I", "Robot X".
_REGNAL_NUMBER = re.compile(r"\b(\w+) (the )?(?![IX]\b)(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?<=[IVX])\b(?!-)")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_SMALL_NUMERAL = re.compile(r"(?<=\w )(?:x?v?i{2,3}|x?i[vx]|xvi?)\b(?!-)", re.IGNORECASE)
"""Typed in small letters, and unlike any word or name, as "Vi" and "Xi" are not."""
_FIRST = re.compile(r"\b((?:King|Queen|Prince|Princess|Emperor|Empress) [A-Z]\w+) I\b(?!['\u2019][dlmv])")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def plain(text: str) -> str:
    """Without what engines take as orders ([[phonemes]], tags, control characters) or spell out (emoji)."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs", "Co", "Cn", "So") else letter
        for letter in unicodedata.normalize("NFKC", text)
        if unicodedata.category(letter) != "Cf"
    )
    return " ".join(_MARKUP.sub(" ", "".join(kept)).split())


def in_words(text: str) -> str:
    """ "Dr. Fizz" and "Queen Ada IV" as they are said. Engines pause at the one and say "roman four"."""
    text = _TITLE.sub(lambda title: f"{TITLES[title[1].title()]} ", text)
    text = _SUFFIX.sub(lambda suffix: SUFFIXES[suffix[1].lower()], text)
    text = _SMALL_NUMERAL.sub(lambda numeral: numeral[0].upper(), text)
    return _REGNAL_NUMBER.sub(_as_ordinal, _FIRST.sub(r"\1 the first", text))


def _as_ordinal(found: re.Match[str]) -> str:
    from num2words import num2words

    name, _, tens, units = found.groups()
    if not name[0].isupper() and not _SMALL_NUMERAL.search(found[0]):
        return found[0]
    return f"{name} the {num2words(10 * len(tens) + _UNITS.index(units), to='ordinal')}"


def has_words(text: str) -> bool:
    return any(letter.isalnum() for letter in text)


def sentences(text: str) -> list[str]:
    """The pieces to render one by one, none so long that it would keep the listener waiting."""
    return [
        piece
        for sentence in _SENTENCE_END.split(in_words(plain(text)))
        for piece in textwrap.wrap(sentence, LONGEST_SENTENCE)
        if has_words(piece)
    ]
