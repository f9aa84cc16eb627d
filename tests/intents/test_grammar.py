from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from intents.decide.text import understand
from intents.grammar.built_in import built_in
from intents.grammar.entries import REMARK, Talk
from intents.grammar.phrasebook import load_own_phrasebook, load_phrasebook
from intents.grammar.sampling import wander
from intents.grammar.table import Grammar
from intents.lang.en.numbers import read_numbers, spell_number
from intents.meaning import Context, Intent
from intents.parse.exact import ExactParse, parse_exactly
from intents.parse.guard import guard_of
from intents.words import tokenise
from tests.intents.tables import accepts, common, grammar_with, outcome

KOREAN = """
language = "ko"
[lists.number]
4 = "넷"
[lists.yes_no]
yes = "네"
[[actions.attack]]
say = "{actor} {target} 공격"
"""


def walks(graph, count):
    chance = Random(1)
    return [list(wander(graph, chance)) for _ in range(count)]


@pytest.mark.parametrize(
    "context",
    [
        Context(flags=frozenset({"after_action", "naming"})),
        Context(expects="numbers", only=frozenset({"undo"})),
        Context(expects="fighter", needs_wake_word=True),
        Context(expects="text"),
    ],
)
def test_every_path_of_the_graph_is_a_sentence_that_parses(context):
    grammar = grammar_with("Zoë", "The Rock", "Will", wake_word="Narrator", magic_word="abracadabra")
    graph = grammar.graph(context)
    for words in walks(graph, 150):
        assert parse_exactly(" ".join(words), grammar, context), words
        assert graph.word_pairs().issuperset(pairwise(["", *words, ""])), words


def test_text_and_speech_agree_on_the_graphs_sentences():
    grammar = grammar_with()
    for sentence in [*grammar.examples(300, seed=1), "the orc hit me"]:
        assert accepts(grammar.graph(Context()), sentence)
        (reading,) = parse_exactly(sentence, grammar, Context())
        decision = understand(sentence, grammar, Context(), spoken=True)
        # A remark is in the graph so that it is heard as itself, and is then ignored.
        cues = guard_of(grammar.phrasebook).cues_in(tokenise(sentence))
        is_remark = any(cue.kind == REMARK for cue in cues)
        assert decision.intents == (() if is_remark else (reading.intent,)), sentence


def test_word_pairs_are_exactly_those_of_the_graph(tmp_path):
    path = tmp_path / "own.toml"
    path.write_text('[[actions.heal]]\nsay = "[go] heal {fighter}\'s [cut | {item}] [now]"')
    no_fillers = replace(load_own_phrasebook([path]), talk=Talk(), spoken_talk=Talk())
    graph = Grammar(no_fillers, {"fighter": {"Old Tom": ("Old Tom",)}}).graph(Context())
    sentences = [
        "go heal the old tom's cut now",
        "heal old tom's now",
        "heal old tom's cut",
        "heal old tom's",
    ]
    assert graph.word_pairs() == {pair for one in sentences for pair in pairwise(["", *one.split(), ""])}
    assert graph.name_words == {"old", "tom's"}


def test_an_empty_list_leaves_no_dead_end():
    graph = Grammar(common(), {}).graph(Context())
    assert "drink" not in graph.following(graph.start)
    assert all(accepts(graph, " ".join(words)) for words in walks(graph, 100))


@pytest.mark.parametrize(
    "sentence",
    ["what", "again", "i can't", "let's go", "help me", "yes", "no", "four", "the orc", "um", "okay", ""],
)
def test_everyday_talk_is_not_in_the_graph(sentence):
    assert not accepts(grammar_with().graph(Context()), sentence)
    assert not parse_exactly(sentence, grammar_with(), Context())


def test_contexts_that_give_the_same_graph_share_it():
    grammar = grammar_with()
    same = Context(
        choices=frozenset({"Orc"}), flags=frozenset({"unused"}), likely=frozenset({("actor", "Orc")})
    )
    assert grammar.graph(same) is grammar.graph(Context())
    assert grammar.graph(Context(expects="yes_no")) is not grammar.graph(Context())


def test_parse_reports_the_wake_word_and_the_magic_word():
    grammar = grammar_with(wake_word="Narrator", magic_word="please")
    assert parse_exactly("narrator undo please", grammar, Context()) == (
        ExactParse(Intent("undo"), True, True, "undo"),
    )


def test_a_name_that_fits_two_fighters_has_two_readings():
    grammar = Grammar(common(), {"fighter": {"Mia": ("mia", "ranger"), "Zoe": ("zoe", "ranger")}})
    readings = parse_exactly("skip the ranger", grammar, Context())
    assert [reading.intent.slots["actor"] for reading in readings] == ["Mia", "Zoe"]


def test_two_threads_walk_one_graph_with_a_hundred_fighters():
    fighters = {f"Imp {number}": (f"imp {number}",) for number in range(1, 101)}
    grammar = Grammar(common(), {"fighter": fighters})
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: walks(grammar.graph(Context()), 100), range(2))
    assert first == second
    assert outcome("imp 100 attacks imp twenty one", grammar) == "act attack Imp 100 Imp 21"


def test_every_number_reads_back():
    for number in range(1000):
        assert accepts(built_in("number").graph, " ".join(spell_number(number)))
        assert read_numbers(spell_number(number)) == (number,)


def test_another_language_has_the_graph_to_itself(tmp_path):
    path = tmp_path / "korean.toml"
    path.write_text(KOREAN, encoding="utf-8")
    fighters = {name: (name,) for name in ("기사", "고블린")}
    grammar = Grammar(load_phrasebook("common", [path]), {"fighter": fighters})

    def words(**context):
        return {word for pair in grammar.graph(Context(**context)).word_pairs() for word in pair} - {""}

    assert words() == {"기사", "고블린", "공격"}
    assert words(expects="numbers") - words() == {"넷"}
    assert words(expects="yes_no") - words() == {"네"}
    (reading,) = parse_exactly("기사 고블린 공격", grammar, Context())
    assert reading.intent == Intent("attack", {"actor": "기사", "target": "고블린"})
    assert (
        outcome("기사 고블링 공격", grammar)
        == outcome("기사 attacks 고블린", grammar)
        == "act attack 기사 고블린"
    )
    assert outcome("넷", grammar, expects="numbers") == "act answer (4,)"
    assert outcome("오늘 날씨가 좋아요", grammar) == "ignore"
