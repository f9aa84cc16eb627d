"""An adventure on both pages."""

import pytest
from playwright.sync_api import expect

from talebox.adventures.library import own_folder
from talebox.views.sentences import sentences_of
from tests.support.pages import button, caught_up, open_panel, tap
from tests.support.screen import DUEL, Screen

CAKE = """
name = "The Missing Cake"
characters = [{ name = "Owl", picture = "🦉" }]

[[scenes]]
name = "kitchen"
place = "the kitchen"
picture = "🎂"
say = [{ who = "Owl", say = "The cake is gone!" }]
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


@pytest.fixture(autouse=True)
def cake(home):
    own_folder().mkdir(parents=True)
    (own_folder() / "cake.toml").write_text(CAKE, encoding="utf-8")


def test_the_grown_up_picks_an_adventure_and_a_child_taps_its_pictures(page):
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


def test_a_character_is_shown_while_speaking_and_the_choices_wait(page):
    class Voice:
        """It holds still at the Owl's line."""

        marks, reached = (), 0

        def show(self, reply, session):
            sentences = sentences_of(reply.narration)
            held = next((place for place, one in enumerate(sentences) if "gone" in one.words), len(sentences))
            self.marks = [int(place > held) for place in range(len(sentences))]

    with Screen(toml=DUEL, voice=(voice := Voice())) as screen:
        page.goto(screen.url)
        screen.tap("start_adventure", adventure="The Missing Cake")
        expect(page.locator(".speaker")).to_have_text("🦉Owl")
        expect(page.locator(".option")).to_have_count(0)
        voice.reached = 1
        expect(page.locator(".option")).to_have_count(2)
        expect(page.locator(".speaker")).to_have_count(0)
