"""Text to lower-case words, the same way for templates, names and what people type."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from intents.lang.en.numbers import COUNTING_WORDS as COUNTING_WORDS
from intents.lang.en.numbers import ORDINALS, spell_number

Words = tuple[str, ...]

# Patterns over a text in which each character has been replaced by its kind: see _kind.
_PIECE = re.compile(r"a+(?:'a+)*|0+|[*+&]|(?<=a)%|-(?=[ +-]{0,3}(?:a ?)?0)")
_SIGNS = {"+": "plus", "&": "and", "%": "percent"}
_MINUS_SIGNS = "\u2212\u2013\u2010\u2011"
_ORDINAL = re.compile(r"(\d{1,2})(?:st|nd|rd|th)\b", re.IGNORECASE)
_DIE_BEFORE = re.compile(r"d ?(\d+|%)[\dkhld+\u2212\u2013 -]*$", re.IGNORECASE)
_PAUSE = re.compile(r"[,;:.!?()\n\u2013\u2014\u2026\u3001\u3002\uff01\uff0c\uff1f]| - ")
_FULL_STOP = re.compile(r"(?<!\.)\.(?!\.)|[!?\u3002\uff01\uff1f]")
_LATIN_ACCENT = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ß": "ss", "æ": "ae", "œ": "oe", "\u0131": "i"})


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    start: int
    end: int
    after: str
    """The spaces and punctuation up to the next word."""

    @property
    def ends_clause(self) -> bool:
        return _PAUSE.search(self.after) is not None

    @property
    def ends_sentence(self) -> bool:
        return _FULL_STOP.search(self.after) is not None

    @property
    def ends_question(self) -> bool:
        return "?" in self.after or "\uff1f" in self.after


def tokenise(text: str) -> list[Token]:
    """Numerals below 1,000 are spelt out, so "2d6+1" is "two d six plus one". An emoji is a word."""
    found: list[tuple[str, int, int]] = []
    done = 0
    for piece in _PIECE.finditer("".join(map(_kind, text))):
        start, end = piece.span()
        if start < done:
            continue
        if (ordinal := _ORDINAL.match(text, start)) and 1 <= int(ordinal[1]) <= len(ORDINALS):
            done = ordinal.end()
            found.append((ORDINALS[int(ordinal[1]) - 1], start, done))
        else:
            found += [(word, start, end) for word in _spell(text, start, end)]
    starts = [start for _, start, _ in found[1:]] + [len(text)]
    return [Token(*piece, text[piece[2] : starts[index]]) for index, piece in enumerate(found)]


def words_of(text: str) -> Words:
    return tuple(token.word for token in tokenise(text))


@lru_cache(maxsize=8192)
def unaccented(word: str) -> str:
    """Only Latin letters lose their marks: in other scripts a mark makes another letter."""
    if word.isascii():
        return word
    apart = unicodedata.normalize("NFD", word.translate(_UNACCENTED))
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", apart))


def bare(word: str) -> str:
    """A word as a hurried typist spells it: no accents and no apostrophes."""
    return unaccented(word).replace("'", "")


def is_picture(word: str) -> bool:
    return unicodedata.category(word[0]) == "So"


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    if character in "'\u2018\u2019\u02bc`\u00b4":
        return "'"
    if character in "+-&%":
        return character
    if character in _MINUS_SIGNS:
        return "-"
    category = unicodedata.category(character)
    if category[0] in "LM" and not "\ufe00" <= character <= "\ufe0f":
        return "a"
    return {"Nd": "0", "So": "*"}.get(category, " ")


def _spell(text: str, start: int, end: int) -> Words:
    piece = text[start:end]
    if piece in _SIGNS:
        return (_SIGNS[piece],)
    if piece == "-" or piece in _MINUS_SIGNS:
        before = text[max(0, start - 40) : start]
        is_sign = not before[-1:].strip() and text[end].isdecimal()
        return ("minus",) if is_sign or _DIE_BEFORE.search(before) else ()
    if piece.isdecimal():
        return spell_number(int(piece)) if len(piece) <= 3 else (piece,)
    if piece.isascii() and "`" not in piece:
        return (piece.lower(),)
    if is_picture(piece):
        return (piece,)
    straight = "".join("'" if _kind(letter) == "'" else letter for letter in piece)
    return tuple(unicodedata.normalize("NFKC", straight).lower().split())
