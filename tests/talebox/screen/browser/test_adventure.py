"""An adventure on both pages."""

from playwright.sync_api import expect

from talebox.adventures.library import own_folder
from tests.support.pages import button, caught_up, open_panel, tap
from tests.support.screen import DUEL, Screen

CAKE = """
name = "The Missing Cake"

[[scenes]]
name = "kitchen"
place = "the kitchen"
picture = "🎂"
say = "The cake is gone!"
choices = [
    { say = "follow the crumbs", picture = "🍪", to = "cellar" },
    { say = "follow the paw prints", to = "party" },
]

[[scenes]]
name = "cellar"
place = "the cellar"
say = "A door with a face asks: what has keys, but opens no locks?"
riddle = { answers = ["piano"], hint = "It makes music.", to = "party" }

[[scenes]]
name = "party"
say = "Everybody gets a slice."
end = true
"""


def test_the_grown_up_picks_an_adventure_and_a_child_taps_its_pictures(page):
    own_folder().mkdir(parents=True)
    (own_folder() / "cake.toml").write_text(CAKE, encoding="utf-8")
    with Screen(toml=DUEL) as screen, page.context.new_page() as table:
        table.goto(screen.url)
        page.goto(screen.url + "grown-up")
        open_panel(page, "Adventures")
        page.get_by_label("Adventure", exact=True).select_option("The Missing Cake")
        tap(page, screen, "Begin")
        expect(page.locator("#adventure")).to_contain_text("Then: A door with a face")
        expect(table.locator(".place")).to_have_text("🎂the kitchen")
        expect(table.locator(".option")).to_have_count(2)
        assert "door" not in str(screen.scene())

        table.locator(".option", has_text="🍪").click()
        expect(table.locator(".riddle")).to_contain_text("what has keys")
        expect(page.locator("#adventure .secret")).to_have_text("piano")
        assert "piano" not in str(screen.scene())
        assert screen.box.post("/choose", json={"option": 0}).status_code == 409

        caught_up(page, screen)
        button(page, "They got it").press("Enter")
        expect(table.locator(".place")).to_contain_text("The End")
