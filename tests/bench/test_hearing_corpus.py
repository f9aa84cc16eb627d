import random
import tomllib

import pytest

from bench.hearing import corpus, voices

HALVES = ("tune", "report")
each_game = pytest.mark.parametrize(
    "game", list(map(corpus.load_game, corpus.game_names())), ids=corpus.game_names()
)


def fighters(table):
    content = tomllib.loads(table.path.read_text(encoding="utf-8"))
    return {entry["name"] for entry in content["heroes"] + content["monsters"]}


@each_game
def test_the_halves_share_no_name_sentence_or_remark(game):
    def contents(half):
        names = {name for table in game.tables_of(half) for name in fighters(table)}
        sentences = {text for command in game.commands for text in corpus.half_of(command.say, half)}
        return names | sentences | set(game.remarks_of(half))

    assert contents("tune") & contents("report") == set()


@each_game
@pytest.mark.parametrize("half", HALVES)
def test_each_half_has_every_kind_of_name(game, half):
    assert {table.names for table in game.tables_of(half)} == {"stock", "human", "invented"}


@each_game
def test_every_sentence_can_be_said_at_every_table(game):
    rng = random.Random(0)
    for table in game.tables:
        sentences = [(text, command) for command in game.commands for text in command.say]
        for text, command in sentences + [(remark, None) for remark in game.remarks_of(table.half)]:
            line = corpus.fill_in(text, command, (game, table), rng)
            assert "{" not in line.text + "".join(map(str, (line.expected or {}).values())), text


def test_a_second_placeholder_is_somebody_else():
    game = corpus.load_game("mighty-quest")
    command = corpus.Command(say=["a", "b"], expect={"actor": "{hero}", "target": "{hero2}"})
    for seed in range(30):
        line = corpus.fill_in("{hero} and {hero2}", command, (game, game.tables[0]), random.Random(seed))
        assert line.expected["actor"] != line.expected["target"]


@pytest.mark.parametrize("half", HALVES)
def test_each_half_has_two_hundred_remarks(half):
    assert len(set(corpus.load_game("mighty-quest").remarks_of(half))) >= 200


def test_the_halves_share_no_speaker():
    train, tune, report = (set().union(*voices.VOICES[one].values()) for one in ("train", *HALVES))
    assert not train & report
    assert tune.isdisjoint(report)
