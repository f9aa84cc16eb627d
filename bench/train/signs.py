"""Remakes intents/lang/en/signs.json: what each sign that a sentence is for the box is worth."""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from bench.train.corpus import MAY_BE_A_MOVE
from bench.understanding.corpus import TALK, load_rows, read_rows
from bench.understanding.scenes import DATA, listening_in
from bench.understanding.table_talk import held_out_talk, talk_to_train_on
from disk.writing import write_file
from intents.meaning import ANYTHING
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.prior import SIGNS_FILE
from intents.parse.learnt.reader import guess_at
from intents.parse.learnt.signs import signs_of
from intents.parse.learnt.talk_about import is_only_about_a_move
from intents.parse.loose_sentence import LooseSentence
from talebox.vocabulary import DEFAULT_WAKE_WORD

FAMILY_TALK_WEIGHT = 3.0
REAL_TALK_WEIGHT = 1.5
"""Each beside a sentence for the box. They set how much is missed so that how little talk is answered."""
REAL_DEED_WEIGHT = 0.2
"""Real talk is unlabelled, and "I hide" in it is as much a move as a child's."""
MORE = ("tune-more.txt", "borderline.txt")
PENALTY = 2.0
REAL_TALK_SCENES = ("mq-knight", "mq-ranger", "mq-hurt", "mq-camp", "mq-waiting", "mq-between")
"""It has Mighty Quest's names, and after a question much of it would be an answer."""

_listening_in = cache(listening_in)


class Case(NamedTuple):
    signs: Mapping[str, float]
    is_for_the_box: bool
    weight: float


def cases(table_talk: Path) -> Iterator[Case]:
    for row in (*load_rows("tune"), *(row for name in MORE for row in read_rows(DATA / name))):
        is_talk = row.kind == TALK
        is_either = not is_talk and any(want.head in ("quiet", "nothing") for want in row.wants)
        if not is_either and (signs := _signs(row.sentence, row.scene.name)):
            yield Case(signs, not is_talk, FAMILY_TALK_WEIGHT if is_talk else 1.0)
    for line, scene in zip(held_out_talk(table_talk, "tune"), cycle(REAL_TALK_SCENES)):
        if not MAY_BE_A_MOVE.match(line) and (signs := _signs(line, scene)):
            yield Case(signs, False, REAL_DEED_WEIGHT if "my move" in signs else REAL_TALK_WEIGHT)
    # The network was taught none of these. They show how long-winded a real attack is.
    for line in filter(
        MAY_BE_A_MOVE.match, (*talk_to_train_on(table_talk), *held_out_talk(table_talk, "tune"))
    ):
        if "my blow" in (signs := _signs(line, REAL_TALK_SCENES[0])) and "a question" not in signs:
            yield Case(signs, True, 1.0)


def _signs(text: str, scene: str) -> Mapping[str, float]:
    """Empty where something else settles it: the wake word, a cue, or a question that any words answer."""
    sentence = LooseSentence(text, *_listening_in(scene))
    if not sentence.words or DEFAULT_WAKE_WORD in sentence.words or sentence.context.expects == ANYTHING:
        return {}
    clause = Clause.of(sentence, range(len(sentence.words)), spoken=False)
    guess = guess_at(clause)
    return {} if is_only_about_a_move(clause, guess.action) else signs_of(clause, guess)


def fit(known: Sequence[Case]) -> dict[str, float]:
    """A logistic regression. It has one best answer, so the same cases give the same weights."""
    names = sorted({name for case in known for name in case.signs})
    values = np.array([[case.signs.get(name, 0.0) for name in names] for case in known])
    is_for_the_box = np.array([case.is_for_the_box for case in known])
    counted = np.array([case.weight for case in known])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = values @ weights
        total = counted @ (np.logaddexp(0, odds) - is_for_the_box * odds) + PENALTY * weights @ weights
        return total, (counted * (special.expit(odds) - is_for_the_box)) @ values + 2 * PENALTY * weights

    found = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-12)
    rounded = {name: round(float(weight), 2) for name, weight in zip(names, found.x, strict=True)}
    return {name: weight for name, weight in rounded.items() if weight}


def main() -> None:
    parser = argparse.ArgumentParser(prog="script/bench train.signs", description=__doc__)
    parser.add_argument("table_talk", type=Path, metavar="FOLDER", help="with real talk in sentences.txt")
    folder = parser.parse_args().table_talk
    if not (folder / "sentences.txt").is_file():
        parser.error(f"{folder} has no sentences.txt")
    known = list(cases(folder))
    weights = fit(known)
    write_file(Path(str(SIGNS_FILE)), f"{json.dumps(weights, indent=1)}\n".encode())
    print(f"{len(weights)} weights, from {len(known)} sentences")


if __name__ == "__main__":
    main()
