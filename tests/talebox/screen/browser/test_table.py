"""The children's view."""

import pytest
from playwright.sync_api import expect

from combat.core.events import Attacked
from combat.games import game_names
from intents.meaning import Decision
from talebox.listening.thread import ListeningThread
from talebox.settings import Settings
from tests.support.pages import button, card, expect_health
from tests.support.screen import DUEL, Screen
from tests.support.speech import speak_all
from voice.asr.engines import load_recogniser
from voice.io.files import to_blocks

FRAIL = """
heroes = [{ name = "Knight", hearts = 1 }]
monsters = [{ name = "Orc", hearts = 5 }]
"""
OUR_OWN = """
magic_word = "fizz"
heroes = [{ name = "Zoë" }, { name = "Kai" }, { name = "Ivy", like = "Knight" }, { name = "Knight" }]
"""
SHADOWED = """
rules = "tales-and-tails"
monster_turns = "leader"
heroes = [{ name = "Pip" }]
monsters = [{ name = "Gloomy Bear", darkness = 2 }]
"""


def faces(page):
    return page.locator(".heroes .portrait use").evaluate_all("(all) => all.map((use) => use.href.baseVal)")


def test_a_spoken_command_changes_the_page(page):
    with Screen(toml=DUEL, dice=[6, 1]) as screen:
        page.goto(screen.url)
        expect_health(page, "Goblin", "2 of 2")
        expect(page.locator(".up .name")).to_have_text("Knight")
        expect(page.locator("#activity")).to_have_text("Listening")

        listener = ListeningThread(screen.loop, lambda: load_recogniser("moonshine"), Settings())
        listener.run(to_blocks(speak_all(["the knight attacks the goblin"])))

        expect_health(page, "Goblin", "1 of 2")
        expect(page.locator("#caption")).to_have_text(screen.replies[-1].said)
        expect(page.locator("#heard")).to_contain_text("attacks the goblin", ignore_case=True)
        expect(page.locator(".pip")).to_have_count(6)
        drawn = "(all) => all.every((use) => use.getBBox().width > 0)"
        assert page.locator("svg:visible use").evaluate_all(drawn)
        assert page.evaluate("document.getAnimations().length") == 0, "motion was asked to be reduced"
        fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
        assert all(url.startswith(screen.url) for url in fetched)

        screen.stop()
        expect(page.locator("#activity")).to_have_text("Looking for the box")
    with Screen("chima", port=screen.port):
        expect(card(page, "Rogo")).to_be_visible()


def test_every_way_that_a_fight_ends_is_marked_and_outlasts_a_restart(page, tmp_path):
    (table := tmp_path / "table.toml").write_text(FRAIL, encoding="utf-8")
    with Screen(table=table, saved=True, dice=[1, 6]) as screen:
        page.goto(screen.url)
        screen.say("the knight attacks the orc")
        while screen.loop.session.question:
            screen.tap("cancel")
        expect(page.locator(".interval.lost h2")).to_be_visible()
        assert screen.say("return to the fight").outcome == "done"
        expect(card(page, "Orc")).to_be_visible()
        screen.say("we run away")
        expect(page.locator(".interval h2")).to_have_text("We got away!")
        screen.say("return to the fight")
        screen.tap("set_health", target="Orc", amount=0)
        expect(page.locator(".icon-trophy")).to_be_visible()
    with Screen(table=table, saved=True) as screen:
        page.goto(screen.url)
        expect(page.locator(".icon-trophy")).to_be_visible()


def test_darkness_goes_down_and_a_freed_creature_is_happy(page):
    with Screen("tales-and-tails", SHADOWED, dice=[19, 2, 19, 19]) as screen:
        page.goto(screen.url)
        bear = card(page, "Gloomy Bear")
        expect(bear.locator(".darkness .icon")).to_have_count(2)
        screen.tap("break_darkness", actor="Pip", target="Gloomy Bear")
        expect(bear.locator(".darkness .icon")).to_have_count(1)
        screen.tap("skip", actor="Gloomy Bear")
        screen.tap("break_darkness", actor="Pip", target="Gloomy Bear")
        expect(bear).to_contain_text("freed!")
        expect(page.locator(".out, .asleep, .darkness")).to_have_count(0)


@pytest.mark.parametrize("rules", game_names())
def test_the_die_and_the_badge_are_the_blows_own(page, rules):
    table = 'monster_turns = "leader"\nheroes = [{ name = "Zoë" }]\nmonsters = [{ name = "Blob" }]'
    dice = {"mighty-quest": [5], "chima": [5] * 12, "tales-and-tails": [19, 1, 18, 6]}[rules]
    with Screen(rules, table, dice=dice) as screen:
        page.goto(screen.url)
        screen.tap("set_full_health", target="Blob", amount=40)
        screen.tap("set_health", target="Blob", amount=40)
        screen.tap("attack", actor="Zoë", target="Blob")
        (blow,) = (event for event in screen.replies[-1].events if isinstance(event, Attacked))
        faces = " and ".join(map(str, blow.faces))
        expect(page.locator("#roll .dice")).to_have_attribute("aria-label", f"Rolled {faces}")
        expect(card(page, "Blob").locator(".change")).to_have_text(f"\N{MINUS SIGN}{blow.damage}")


def test_the_go_is_marked_on_whoever_must_roll(page):
    with Screen(
        toml='dice = "table"\n' + DUEL.replace('"Knight" }', '"Knight" }, { name = "Ranger" }')
    ) as screen:
        page.goto(screen.url)
        expect(page.locator(".up .name")).to_have_text("Knight")
        assert screen.say("the ranger attacks the goblin").outcome == "asked"
        expect(page.locator(".up .name")).to_have_text("Ranger")


def test_heroes_have_a_face_each_and_a_child_can_choose_another(page):
    with Screen(toml=OUR_OWN) as screen:
        page.goto(screen.url)
        expect(page.locator(".card")).to_have_count(4)
        assert len(set(faces(page))) == 4
        button(page, "Choose a face for Kai").press("Enter")
        button(page, "dragon").press("Enter")
        expect(card(page, "Kai").locator(".portrait use")).to_have_attribute(
            "href", "/static/shared/portraits.svg#dragon"
        )
        assert screen.state.find("Kai").face == "dragon"
        assert "Kai" in screen.replies[-1].said


@pytest.mark.parametrize("magic", [False, True])
def test_what_was_heard_tells_talk_from_a_puzzle(page, magic):
    with Screen(toml='magic_word = "fizz"\n' * magic + DUEL) as screen:
        page.goto(screen.url)
        heard = page.locator("#heard")
        screen.say("pass the marmalade please")
        expect(heard).to_have_text(
            ("I heard talking." if magic else "pass the marmalade please") + "Not for me"
        )
        screen.loop.post(lambda session: session.hear(Decision("ignore", "flibber", is_unclear=True)))
        expect(heard).to_contain_text("I didn’t understand")  # noqa: RUF001


def test_a_hero_named_script_is_shown_as_typed(page):
    names = ["<script>", "<img src=x onerror=alert(1)>"]
    with Screen(toml=DUEL.replace("Knight", names[0]).replace("Goblin", names[1])) as screen:
        screen.tap("status", target=names[0])
        for path in ("", "grown-up"):
            page.goto(screen.url + path)
            for name in names:
                expect(card(page, name)).to_have_count(1)
            expect(page.locator("#caption")).to_contain_text(names[0])
            expect(page.locator("body script, body img")).to_have_count(0)
