"""What a real group said: a folder with attacks.txt and sentences.txt, one sentence a line."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.understanding.corpus import Half, Row
from bench.understanding.scenes import DATA, Scene, load_scenes
from bench.understanding.scoring import changes_the_game
from talebox.api import Turn

HELD_OUT: dict[Half, slice] = {"report": slice(1, None, 5), "tune": slice(3, None, 5)}
"""These lines of sentences.txt are measured, so nothing is trained on them."""

ONE_GOBLIN = Scene(
    "one-goblin", "mighty-quest", ("start a fight",), go="Knight", table=DATA / "one-goblin.toml"
)


def real_attacks(folder: Path) -> list[Row]:
    return [Row(ONE_GOBLIN, "real attack", "lands", line) for line in _lines(folder / "attacks.txt")]


def held_out_talk(folder: Path, half: Half) -> list[str]:
    return _lines(folder / "sentences.txt")[HELD_OUT[half]]


def talk_to_train_on(folder: Path) -> list[str]:
    held_out = {line for half in HELD_OUT for line in held_out_talk(folder, half)}
    return [line for line in _lines(folder / "sentences.txt") if line not in held_out]


def replies_to(sentences: Sequence[str], in_a_row: int) -> Iterator[tuple[Turn, bool, int]]:
    """Each reply to talk on a hero's go, whether it changed the game, and how many lines came before it.

    The scene starts afresh after a reply, and after `in_a_row` sentences.
    """
    scene, at = load_scenes()["mq-knight"], 0
    while at < len(sentences):
        with scene.open() as game:
            before = game.fighters
            for earlier, sentence in enumerate(sentences[at : at + in_a_row]):
                at += 1
                if (turn := game.say(sentence)).outcome != "ignored":
                    yield turn, changes_the_game(before, turn), earlier
                    break


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
