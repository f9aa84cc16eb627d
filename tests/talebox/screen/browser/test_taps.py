"""The grown-up's taps do what was meant, once."""

import re

import pytest
from playwright.sync_api import expect

from combat.games import game_names
from tests.support.pages import actions, button, card, caught_up, expect_health, open_panel, tap
from tests.support.screen import DUEL, Screen

PAIR = """
heroes = [
    { name = "Knight", player = "Leo", items = ["Healing Potion"] },
    { name = "Ranger", player = "Mia" },
]
monsters = [{ name = "Orc", hearts = 9 }]
"""


def open_page(page, screen):
    page.goto(screen.url + "grown-up")
    caught_up(page, screen)


def test_taps_are_narrated(page):
    with Screen(toml=DUEL, dice=[6, 1]) as screen:
        open_page(page, screen)
        said = tap(page, screen, "Attack Goblin")
        expect(page.locator("#caption")).to_have_text(said)
        expect_health(page, "Goblin", "1 of 2")
        tap(page, screen, "Undo")

        open_panel(page, "Fights and monsters")
        page.get_by_label("How many").fill("2")
        page.locator("[data-action=appear] select").select_option("Orc")
        tap(page, screen, "Add monsters")
        expect(card(page, "Orc 2")).to_be_visible()

        open_panel(page, "Settings")
        tap(page, screen, "We roll")
        tap(page, screen, "Attack Goblin")
        tap(page, screen, "6")
        tap(page, screen, "Roll it for us")
        assert screen.state.find("Goblin").wounds == 1

        page.get_by_label("Type a command").fill("start a new fight")
        tap(page, screen, "Send")
        tap(page, screen, "Yes")
        assert screen.state.phase == "ready"


@pytest.mark.parametrize("label", ["6", "Skip the go", "Add monsters", "Attack Orc"])
def test_a_double_tap_is_one_action(page, label):
    with Screen(toml=f'dice = "table"\n{PAIR}') as screen:
        if label == "6":
            screen.tap("attack", actor="Knight", target="Orc")
        open_page(page, screen)
        open_panel(page, "Fights and monsters")
        before = len(actions(screen))
        # Both taps are stamped in the page, so that a busy machine cannot draw them apart.
        button(page, label).evaluate("""async (first) => {
            first.scrollIntoView({ block: "center" });
            const { x, y, width, height } = first.getBoundingClientRect();
            const at = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true };
            at.cancelable = true;
            const taps = [new MouseEvent("click", at), new MouseEvent("click", at)];
            const step = document.body.dataset.step;
            first.dispatchEvent(taps[0]);
            while (document.body.dataset.step === step) await new Promise(requestAnimationFrame);
            const buttons = [...document.querySelectorAll("button")];
            buttons.find((one) => one.textContent === first.textContent).dispatchEvent(taps[1]);
        }""")
        tap(page, screen, "Repeat")
        assert len(actions(screen)) == before + 2


def test_a_tap_from_a_page_that_has_fallen_behind_does_nothing(page):
    with Screen(toml=PAIR) as screen:
        open_page(page, screen)

        def after_a_child_has_spoken(route):
            screen.say("the knight skips")
            route.continue_()

        page.route("**/command", after_a_child_has_spoken)
        button(page, "Skip the go").click()
        expect(page.locator("#notice")).to_contain_text("moved on")
        assert actions(screen) == ["skip"]


def test_each_quick_tap_on_minus_counts(page):
    with Screen(toml=PAIR) as screen:
        open_page(page, screen)
        button(page, "Take one from Orc").evaluate("(minus) => [1, 2, 3].forEach(() => minus.click())")
        button(page, "Take one from Orc").click(click_count=2)
        expect_health(page, "Orc", "4 of 9")


def test_every_field_that_is_changed_in_edit_is_applied(page):
    with Screen(toml=PAIR) as screen:
        open_page(page, screen)
        button(page, "Edit Knight").click()
        for label, value in {"Name": "Sir Sock", "Player": "Mia", "Health": "2", "Full health": "4"}.items():
            page.locator("#sheet").get_by_label(label, exact=True).fill(value)
        page.get_by_label("Pronouns").select_option("she")
        button(page, "Add item").press("Enter")
        expect_health(page, "Sir Sock", "2 of 4")
        hero = screen.state.find("Sir Sock")
        assert (hero.player, hero.pronouns, len(hero.items)) == ("Mia", "she", 2)
        (told,) = (reply.said for reply in screen.replies if reply.order and "player" in reply.order.slots)
        assert "Ranger" in told, "who has lost a player"


def test_who_and_on_follow_the_game(page):
    with Screen(toml=f'monster_turns = "leader"\n{PAIR}', dice=[1] * 9) as screen:
        open_page(page, screen)
        button(page, "Edit Knight").press("Enter")
        on = page.get_by_label("On", exact=True)
        on.select_option("Ranger")
        screen.tap("appear", creature="Goblin")
        expect(on).to_contain_text("Goblin")
        button(page, "Cancel").press("Enter")
        page.locator("#actor").select_option("Ranger")
        tap(page, screen, "Attack Orc")
        assert screen.scene()["whose_go"] == "Knight"
        expect(page.locator("#actor")).to_have_value("Knight")
        button(page, "Edit Knight").press("Enter")
        expect(on).to_have_value("")


def test_never_mind_declines_the_knock_out_question(page):
    with Screen(toml=DUEL.replace('"Knight"', '"Knight", items = ["Healing Potion"]'), dice=[1, 6]) as screen:
        screen.tap("set_health", target="Knight", amount=1)
        assert screen.say("the knight attacks the goblin").outcome == "asked"
        open_page(page, screen)
        tap(page, screen, "Never mind")
        assert screen.state.result == "lost"


def test_the_menu_undo_and_the_next_start_follow_a_switch_of_game(page, tmp_path):
    (table := tmp_path / "table.toml").write_text(DUEL, encoding="utf-8")

    def switch():
        page.get_by_label("Game", exact=True).select_option("chima")
        tap(page, screen, "Switch")

    with Screen(None, table=table, saved=True) as screen:
        open_page(page, screen)
        open_panel(page, "Settings")
        tap(page, screen, "Take one from Knight")
        switch()
        tap(page, screen, "Undo")
        expect(page.get_by_label("Game", exact=True)).to_have_value("mighty-quest")
        assert screen.state.find("Knight").wounds == 1
        switch()
    with Screen(None, table=table, saved=True) as screen:
        open_page(page, screen)
        expect(page.get_by_label("Game", exact=True)).to_have_value("chima")
        open_panel(page, "Party")
        page.get_by_label("Party", exact=True).select_option(index=1)
        tap(page, screen, "Play this party")
        expect(page.locator("#title")).to_have_text("Mighty Quest")


def test_monsters_who_were_sent_away_are_not_greeted(page, tmp_path):
    (table := tmp_path / "table.toml").write_text(
        DUEL.replace("2 }", '2 }, { name = "Orc" }'), encoding="utf-8"
    )
    with Screen(table=table, saved=True) as screen:
        open_page(page, screen)
        button(page, "Edit Goblin").press("Enter")
        tap(page, screen, "Send away")
    with Screen(table=table, saved=True) as screen:
        open_page(page, screen)
        expect(page.locator("#caption")).to_contain_text("Orc")
        expect(page.locator("#caption")).not_to_contain_text("Goblin")


@pytest.mark.parametrize("rules", game_names())
def test_what_the_help_suggests_works(page, rules):
    def help_works():
        page.get_by_label("Type a command").fill("what can I say")
        suggestions = set(re.findall(r'"([^"]+)"', tap(page, screen, "Send"))) - {"undo"}
        assert suggestions
        for words in sorted(suggestions):
            before = screen.state
            assert screen.say(words).outcome in ("done", "asked"), words
            while screen.state != before or screen.loop.session.question:
                assert screen.tap("undo").json()["outcome"] == "done"
        caught_up(page, screen)

    with Screen(rules) as screen:
        open_page(page, screen)
        help_works()
        if screen.state.phase == "between":
            screen.tap("start_fight")
            help_works()
        screen.tap("escape")
        help_works()
