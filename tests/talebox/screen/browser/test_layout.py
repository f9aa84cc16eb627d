"""Both views on small and large screens."""

from dataclasses import replace

from playwright.sync_api import expect

from talebox.narration.narrator import Narration, Passage
from tests.support.pages import SMALL_PHONE, TABLET, TV, button
from tests.support.screen import DUEL, Screen

NAMES = ("Zoë", "Bartholomew", "Mia", "Leo", "Anastasia", "Kai", "Priya", "Sir Pickles", "Wolfgang", "Ivy")
TWENTY = f"""
heroes = [{", ".join(f'{{ name = "{name}" }}' for name in NAMES)}]
monsters = [{{ name = "Goblin", count = 7 }}, {{ name = "Sock Monster", count = 3, row = 2 }}]
"""
FAULTS = """async (selector) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const faults = [];
    for (const name of document.querySelectorAll(`${selector} .name`)) {
        const fault = (what) => faults.push(`${name.textContent}: ${what}`);
        if (parseFloat(getComputedStyle(name).fontSize) < 12) fault("small");
        const box = name.getBoundingClientRect();
        const top = document.elementFromPoint(box.x + box.width / 2, box.bottom - 3);
        if (!name.closest(".card").contains(top)) fault("hidden");
        const texts = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
                const range = document.createRange();
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                if (range.getClientRects().length > 1) fault("broken");
            }
        }
    }
    return faults;
}"""
OUT_OF_REACH = """(all) => all.filter((one) => {
    one.scrollIntoView({ block: "center" });
    if (one.getBoundingClientRect().top > innerHeight / 3) scrollBy(0, innerHeight / 6);
    const box = one.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isCut = one.tagName === "BUTTON" && one.scrollWidth > one.clientWidth;
    const isSmall = Math.min(box.width, box.height) < 43.9;
    return box.left < 0 || box.right > innerWidth || top !== one || isCut || isSmall;
}).map((one) => one.outerHTML.slice(0, 80))"""


def test_twenty_fighters_can_be_read_and_a_hundred_fit_a_tv(page):
    with Screen(toml=TWENTY) as screen:
        page.goto(screen.url)
        expect(page.locator(".card")).to_have_count(20)
        for size, who in ((SMALL_PHONE, ".heroes"), (TABLET, ".side"), (TV, ".side")):
            page.set_viewport_size(size)
            assert page.evaluate(FAULTS, who) == [], size
        screen.tap("appear", creature="Orc", count=80, row=3)
        expect(page.locator(".card")).to_have_count(100)
        assert page.evaluate(FAULTS, ".side") == []


def test_a_long_reply_is_shown_whole(page):
    words = " ".join(["The troll scratches his enormous head, and thinks about it."] * 7)
    page.set_viewport_size(SMALL_PHONE)
    with Screen(toml=DUEL) as screen:
        page.goto(screen.url)
        screen.loop.post(lambda session: replace(session.announce(), narration=Narration((Passage(words),))))
        expect(page.locator("#caption")).to_have_text(words)
        assert page.locator("#caption").evaluate("(box) => box.scrollHeight - box.clientHeight") <= 1
        assert page.evaluate(FAULTS, ".side") == []


def test_everything_on_the_grown_ups_page_is_in_reach_on_a_small_phone(page):
    page.set_viewport_size(SMALL_PHONE)
    with Screen("tales-and-tails", home_network=True) as screen:
        screen.tap("set_dice", mode="table")
        screen.tap("start_fight")
        screen.tap("roll_initiative")
        page.goto(screen.url + "grown-up")
        expect(page.locator(".pad")).to_be_visible()
        page.locator("details").evaluate_all("(all) => all.forEach((panel) => (panel.open = true))")
        assert not page.locator(":is(button, select, input):visible").evaluate_all(OUT_OF_REACH)
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
        button(page, f"Edit {screen.state.fighters[0].name}").click()
        assert page.locator("dialog :is(button, select, input):visible").evaluate_all(OUT_OF_REACH) == []
