import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intents.grammar.phrasebook import PhraseError, games_with_phrases, load_own_phrasebook, load_phrasebook
from intents.grammar.table import Grammar
from intents.meaning import Context
from intents.parse.exact import parse_exactly
from tests.intents.tables import common, outcome

DOC = Path(__file__).parents[2] / "docs" / "phrase-files.md"
DOUBLING = "[rules]\nr0 = 'a'\n" + "".join(f"r{n + 1} = '<r{n}> <r{n}>'\n" for n in range(40))
CHAIN = [f"r{n + 1} = ['<r{n}>', 'a']\n" for n in range(2000)]


def own_file(folder, content):
    path = folder / "own.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def grammar_from(folder, content):
    phrasebook = load_phrasebook("common", [own_file(folder, content)])
    return Grammar(phrasebook, phrasebook.example_vocabulary)


def saying(template):
    return f"[[actions.attack]]\nsay = ['ok', '{template}']"


BAD_FILES = [
    ("[rulez]", 'rulez: unknown key; did you mean "rules"?'),
    ("[[actions.attack]]\nsays = 'x'", 'actions.attack[1].says: unknown key; did you mean "say"?'),
    ("[[actions.atack]]\nsay = 'x'", 'actions.atack: unknown action; did you mean "attack"?'),
    ("[[actions.attack]]", "actions.attack[1]: there is nothing to say"),
    ("[[actions.attack]]\nsay = 3", "say[1]: this should be text"),
    ("[[actions.attack]]\nsay = 'x'\nset = { a = 1.5 }", "set.a: this should be text in quotes or a whole"),
    ("[[actions.attack]]\nsay = 'x'\nfree_text = 'maybe'", "true or false"),
    ("[[actions.attack]]\nsay = 'x'\nexamples = [{ actor = 'x' }]", "no sentence"),
    (saying("(a | b"), 'actions.attack[1].say[2]: in "(a | b", a "(" is never closed'),
    (saying("a ]"), "closes nothing"),
    (saying("(a | )"), "a choice has no words"),
    (saying("[a]"), "everything in it is optional"),
    (saying("{actor"), "has no partner"),
    (saying("{a b}"), "write {name} or {name:list}"),
    (saying("{targt}"), 'no list called "targt"; did you mean "target"?'),
    (saying("<hitts>"), 'no rule called "hitts"; did you mean "hits"?'),
    (saying("(" * 500 + "a" + ")" * 500), "nested more than"),
    (saying("a " * 3000), "longer than 4,000 characters"),
    ("[rules]\none = '<two>'\ntwo = 'x <one>'", "circle (<one> uses <two> uses <one>)"),
    ("[rules]\nx = []", "this rule is empty"),
    ("[rules]\nx = 'a'\nX = 'b'", "given twice"),
    (DOUBLING, "over 20,000 words"),
    ("[rules]\nr0 = 'a'\n" + "".join(CHAIN), "nested more than"),
    ("[rules]\nr0 = 'a'\n" + "".join(reversed(CHAIN)), "nested more than"),
    ("[lists.x]\ny = '" + "(a | b) " * 15 + "'", "more than 1,000 ways"),
    ("[lists.x]\ny = '{target}'", "a {slot} cannot be used here"),
    ("[lists.itme]\nx = 'y'", 'lists.itme: no slot draws from this list; did you mean "item"?'),
    ("[lists.item]\n'Heeling Potion' = 'y'", 'no such item; did you mean "Healing Potion"?'),
    ("[[actions.heal]]\nsay = 'x'\nset = { amont = 1 }", 'no slot called "amont"; did you mean "amount"?'),
    ("[[actions.heal]]\nsay = 'x'\nwhen = 'after action'", 'did you mean "after_action"?'),
    ("[[answers.yesno]]\nsay = 'x'", 'no question expects this; did you mean "yes_no"?'),
    ("[talk]\nbefor = 'x'", 'talk.befor: unknown key; did you mean "before"?'),
    ("lists = 1", "should be a table"),
    ("[rules]\nx = 'a", "not valid TOML"),
    ("x = " + "[" * 5000, "nested too deeply"),
    ("a." * 5000 + "a = 1", "dots"),
    ("x = " + "9" * 5000, "far too long"),
    ('"line\\nbreak" = 1', "line break: unknown key"),
    ("#" * 1_000_001, "larger than 1 MB"),
]


@pytest.mark.parametrize(("content", "complaint"), BAD_FILES, ids=[complaint for _, complaint in BAD_FILES])
def test_a_bad_file_gets_one_line(tmp_path, content, complaint):
    path = own_file(tmp_path, content)
    with pytest.raises(PhraseError) as raised:
        load_phrasebook("common", [path], common().example_vocabulary)
    (line,) = str(raised.value).splitlines()
    assert line.startswith(f"{path}: ")
    assert complaint in line


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(PhraseError, match=r"gone\.toml: cannot be read"):
        load_own_phrasebook([tmp_path / "gone.toml"])


def test_a_file_as_people_save_it(tmp_path):
    content = '\ufeff[Actions.Attack]\r\nSAY = "{Actor} BOOPS {Target}!"\r\nStrangers = "True"\r\n'
    assert outcome("the knight boops the yeti", grammar_from(tmp_path, content)) == "act attack Knight ?yeti"


def test_a_later_file_adds_to_rules_and_lists_and_wins_ties(tmp_path):
    grammar = grammar_from(
        tmp_path,
        """
        [rules]
        hits = "boops, tickles"
        [lists.item]
        "healing POTION" = "red juice"
        [[actions.pause]]
        say = "goodbye"
        """,
    )
    assert outcome("the knight tickles the orc", grammar) == "act attack Knight Orc"
    assert outcome("the knight hits the orc", grammar) == "act attack Knight Orc"
    assert outcome("drink the red juice", grammar) == "act use_item Healing Potion"
    assert outcome("goodbye", grammar) == "act pause"


@pytest.mark.parametrize("game", games_with_phrases())
def test_other_games_come_only_as_guests(game):
    entries = load_phrasebook(game).entries
    lowest_own = min(entry.rank for entry in entries if entry.source in ("common", game))
    assert all(entry.rank < lowest_own for entry in entries if entry.source not in ("common", game))


def test_the_manuals_files_load_and_their_examples_work(tmp_path):
    files = re.findall(r"```toml\n(.*?)```", DOC.read_text(encoding="utf-8"), re.DOTALL)
    checked = 0
    for content in files:
        grammar = grammar_from(tmp_path, content)
        for entry in (entry for entry in grammar.phrasebook.entries if entry.source == "own"):
            for text, intent in entry.examples:
                readings = parse_exactly(text, grammar, Context(expects=entry.answers or None))
                assert [reading.intent for reading in readings] == [intent]
                checked += 1
    assert checked >= len(files) > 0


def test_the_manual_lists_only_real_actions():
    rows = DOC.read_text(encoding="utf-8").split("| Actions | Slots |")[1].split("\n\n")[0].splitlines()
    listed = {action for row in rows[2:] for action in re.findall(r"`(\w+)`", row.split("|")[1])}
    assert {"attack", "undo"} <= listed <= common().actions


PIECES = [
    *"()[]|{}<>:' ",
    "<r>",
    "<s>",
    "{number}",
    "{a:text}",
    "{fighter}'s",
    "go ",
    "go ",
    "é",
    "7",
    "[x]",
    "(a|b)",
]
TEMPLATES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.just("go") | TEMPLATES, st.just("on") | TEMPLATES, TEMPLATES)
def test_any_templates_load_and_work_or_get_one_line(tmp_path_factory, first, second, say):
    content = f'[rules]\nr = "{first}"\ns = "{second}"\n[[actions.x]]\nsay = "{say}"'
    try:
        phrasebook = load_own_phrasebook([own_file(tmp_path_factory.getbasetemp(), content)])
    except PhraseError as error:
        complaint = str(error)
    else:
        grammar = Grammar(phrasebook, {"fighter": {"Tom": ()}})
        assert all(parse_exactly(sentence, grammar, Context()) for sentence in grammar.examples(3, seed=1))
        return
    assert len(complaint.splitlines()) == 1
