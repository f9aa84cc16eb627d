"""What the training voices say: ordinary talk for the sounds of English, commands, numbers and new names."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import cycle

from num2words import num2words

from bench.hearing import corpus
from intents.grammar.phrasebook import load_phrasebook
from intents.grammar.table import Grammar

ONSETS = "b bl br ch cl cr d dr f fl fr g gl gr h j k l m n p pl pr qu r s sh sk sl sn sp st t th tr v w y z"
VOWELS = "a a e e i i o o u u ee oo ar or ai ow"
CODAS = "b ck d ff g l ll m mp n ng nk p r sh ss t x z"
ENDINGS = "a o y le er in us on ia ic"
SHORT_WORDS = (
    "yes, no, stop, yeah, nope, okay, wait, undo, help, why, again, yes please, no thanks, not yet, don't"
)
PLAIN_TALK = re.compile(r"[A-Za-z' ,]{12,55}[.?!]")
COMMANDS_A_TABLE = 10


def invented_name(rng: random.Random) -> str:
    parts = [ONSETS, VOWELS, CODAS, *rng.choice([[], [ENDINGS], [ENDINGS], [VOWELS, CODAS]])]
    return "".join(rng.choice(part.split()) for part in parts).title()


def sentences(talk: Sequence[str], words: Sequence[str], rng: random.Random) -> Iterator[str]:
    """Endless. `talk` is any ordinary English, a sentence an item, and `words` are a dictionary's."""
    plain = [sentence for sentence in talk if PLAIN_TALK.fullmatch(sentence)]
    nouns = sorted({noun for sentence in plain for noun in re.findall(r"\bthe ([a-z]{3,9})\b", sentence)})
    rare = [word.title() for word in words if 4 <= len(word) <= 8 and word.isalpha()]
    for game in cycle(corpus.game_names()):
        names = [invented_name(rng), *rng.sample(rare, 2), *rng.sample(nouns, 3)]
        phrasebook = load_phrasebook(game)
        vocabulary = {**phrasebook.example_vocabulary, "fighter": {name: (name,) for name in names}}
        yield from Grammar(phrasebook, vocabulary).examples(COMMANDS_A_TABLE, rng.getrandbits(32))
        yield from rng.sample(plain, 12)
        for _ in range(4):
            actor, target = rng.choice((invented_name(rng), rng.choice(rare))), rng.choice(nouns)
            verb = rng.choice(("attacks", "attacks", "hits", "shoots", "heals", "hugs", "helps", "bites"))
            number = num2words(rng.choice((1, 2, 2, 3, 4, 5, rng.randrange(6, 40))))
            yield rng.choice((f"{actor} {verb} the {target}", f"the {target} {verb} {actor}")) + rng.choice(
                ("", f" {number}")
            )
        yield " ".join(num2words(rng.randrange(10)) for _ in range(rng.randint(2, 5)))
        yield num2words(rng.randrange(rng.choice((10, 21, 100))))
        yield rng.choice(SHORT_WORDS.split(", "))
