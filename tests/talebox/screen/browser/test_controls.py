"""The grown-up's forms reach the game."""

from playwright.sync_api import expect

from tests.support.pages import button, card, expect_health, open_panel, tap
from tests.support.screen import DUEL, Screen

WOODS = """
rules = "tales-and-tails"
monster_turns = "leader"
heroes = [{ name = "Pip" }, { name = "Wren" }]
"""


def form(page, action):
    return page.locator(f"form[data-action={action}]")


def test_a_monster_is_made_changed_kept_and_shown_to_the_children(page, tmp_path):
    (table := tmp_path / "table.toml").write_text(DUEL, encoding="utf-8")
    with Screen(table=table, saved=True) as screen:
        page.goto(screen.url + "grown-up")
        open_panel(page, "Our own monsters")
        form(page, "invent_monster").get_by_label("Its name").fill("Jelly Wobbler")
        form(page, "invent_monster").get_by_label("Size").select_option("big")
        tap(page, screen, "Make and keep it")
        form(page, "change_invention").get_by_label("Health").fill("5")
        tap(page, screen, "Change it")
    with Screen(table=table, saved=True) as screen:
        page.goto(screen.url + "grown-up")
        open_panel(page, "Fights and monsters")
        form(page, "appear").get_by_label("Monster").select_option("Jelly Wobbler")
        tap(page, screen, "Add monsters")
        expect_health(page, "Jelly Wobbler", "5 of 5")
        screen.tap("escape")
        page.goto(screen.url)
        expect(page.locator(".invention")).to_have_text("Jelly Wobbler")


def test_conditions_hope_checks_snacks_and_help(page):
    with Screen("tales-and-tails", WOODS, dice=[15] * 3) as screen:
        page.goto(screen.url + "grown-up")
        button(page, "Edit Pip").press("Enter")
        tap(page, screen, "Give Hope")
        expect(card(page, "Pip").get_by_label("hope 1")).to_be_visible()

        open_panel(page, "Checks and rests")
        tap(page, screen, "Roll a check")
        assert screen.scene()["roll"]["faces"] == [15]
        screen.tap("hurt", target="Wren")
        tap(page, screen, "Snack break")
        assert screen.state.find("Wren").wounds == 0

        screen.tap("start_fight")
        expect(card(page, screen.state.side("monsters")[0].name)).to_be_visible()
        button(page, "Edit Pip").press("Enter")
        form(page, "set_condition").get_by_label("Condition").select_option("sleepy")
        tap(page, screen, "Add condition")
        expect(card(page, "Pip")).to_contain_text("sleepy")
        button(page, "Edit Pip").press("Enter")
        tap(page, screen, "End condition")
        expect(card(page, "Pip")).not_to_contain_text("sleepy")

        page.locator("#actor").select_option("Pip")
        page.locator("#move").select_option("help_friend")
        tap(page, screen, "Help Wren")
        assert screen.replies[-1].order.action == "help_friend"
        assert screen.replies[-1].outcome != "refused"


def test_away_quiet_help_and_the_never_use_list(page):
    with Screen() as screen:
        page.goto(screen.url + "grown-up")
        for label, chips in (("Away for now", 1), ("Back again", 0)):
            button(page, "Edit Knight").press("Enter")
            tap(page, screen, label)
            expect(card(page, "Knight").get_by_text("away")).to_have_count(chips)

        button(page, "Edit Knight").press("Enter")
        page.locator(".setting", has_text="Quiet help").get_by_text("On", exact=True).press("Enter")
        expect(card(page, "Knight")).to_contain_text("quiet help")
        assert "quiet" not in str(screen.scene()).lower()

        open_panel(page, "Looking after them")
        page.get_by_label("Too scary").fill("goblins")
        tap(page, screen, "Never use it")
        expect(page.locator("#monsters")).not_to_contain_text("Goblin")
        expect(page.get_by_label("Never used")).to_have_value("goblin")
        tap(page, screen, "Allow it again")
        expect(page.get_by_label("Never used")).to_have_count(0)
