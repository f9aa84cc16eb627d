"""The docs and the code agree."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

from combat.core.refusals import Refusal
from combat.games import game_names, game_titles, package_of
from talebox.notices import DidYouMean
from talebox.settings import Settings
from talebox.tables import table_from_text
from tests.support.talk import Talk

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RULE_ID = re.compile(r"\b([A-Z]{2})-([HE]?[0-9]+)\b")
LISTED = tomllib.loads((ROOT / "tests/doc_phrases.toml").read_text(encoding="utf-8"))
NEEDS_A_MOVE_FIRST = ("no, ", "I said ")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
every_game = pytest.mark.parametrize("rules", game_names())


def text_of(path):
    return path.read_text(encoding="utf-8")


def what_it_does(rules, phrase):
    talk = Talk(rules, dice=[4] * 60)
    if phrase.startswith(NEEDS_A_MOVE_FIRST):
        talk.say("the ranger attacks the skeleton")
    reply = talk.say(phrase)
    hitches = [one.event_name for one in reply.events if isinstance(one, Refusal | DidYouMean)]
    return ", ".join([reply.order.action if reply.order else "ignored", *hitches[:1]])


@every_page
def test_every_phrase_in_bold_does_what_is_listed(page):
    rules = next((name for name in game_names() if page.name.startswith(name)), "mighty-quest")
    phrases = set(re.findall(r'\*\*"([^"]+)"\*\*', " ".join(text_of(page).split())))
    done = {phrase: what_it_does(rules, phrase) for phrase in phrases}
    assert done == {
        phrase: LISTED[rules].get(phrase.lower(), "not in doc_phrases.toml") for phrase in phrases
    }


@every_page
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text_of(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_example_table_loads():
    tables = [
        block
        for page in PAGES
        for block in re.findall(r"```toml\n(rules = .*?)```", text_of(page), re.DOTALL)
    ]
    assert tables
    for table in tables:
        assert table_from_text(table, Path("example.toml")).first_state(0).fighters


def test_every_setting_is_documented():
    assert [
        key for key in Settings.model_fields if f"`{key}`" not in text_of(ROOT / "docs/settings.md")
    ] == []


def ids_named_by_tests(rules):
    """In a test's name, docstring or parameters. Comments and helpers do not count."""
    named = set()
    package = package_of(rules).removeprefix("combat.games.")
    for file in [
        *ROOT.glob(f"tests/combat/{package}/test_*.py"),
        *ROOT.glob(f"tests/talebox/test_{package}_*.py"),
    ]:
        for test in ast.walk(ast.parse(text_of(file))):
            if isinstance(test, ast.FunctionDef) and test.name.startswith("test_"):
                labels = [ast.get_docstring(test) or "", *map(ast.unparse, test.decorator_list)]
                named |= set(RULE_ID.findall(" ".join(labels)))
                named |= set(re.findall(r"(?<=_)([A-Z]{2})_([HE]?[0-9]+)(?![A-Z0-9])", test.name.upper()))
    return named


@every_game
def test_every_rule_on_a_rules_page_has_a_test(rules):
    documented = set(RULE_ID.findall(text_of(ROOT / f"docs/games/{rules}.md")))
    assert len(documented) > 60
    assert sorted(documented - ids_named_by_tests(rules)) == []


def test_a_game_is_named_nowhere_outside_its_package():
    """Only its title and name are looked for, in conditions and imports."""
    names = {
        ROOT / package_of(rules).replace(".", "/"): {
            rules,
            package_of(rules),
            *map(str.lower, game_titles(rules)),
        }
        for rules in game_names()
    }
    for package in ("combat", "intents", "models", "talebox", "voice"):
        for file in (ROOT / package).rglob("*.py"):
            others = [name for own, its in names.items() if own not in file.parents for name in its]
            for node in ast.walk(ast.parse(text_of(file))):
                if isinstance(node, ast.Compare | ast.match_case | ast.Import | ast.ImportFrom):
                    code = ast.unparse(node).lower()
                    assert not any(name in code for name in others), file
