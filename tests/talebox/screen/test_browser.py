"""The pages in a real headless Chromium. Any script error, or breach of the page's own policy, fails."""

import pytest
from playwright.sync_api import expect, sync_playwright

from talebox.listening.thread import ListeningThread
from talebox.settings import Settings
from tests.support.screen import ANOTHER_DEVICE, CHROMIUM, CHROMIUM_FLAGS, DUEL, Screen
from tests.support.speech import speak_all
from voice.asr.engines import load_recogniser
from voice.io.files import to_blocks

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
expect.set_options(timeout=30_000)

PHONE, TV = {"width": 390, "height": 760}, {"width": 1920, "height": 1080}
CARDS_OFF_SCREEN = """() => {
    const arena = document.getElementById("arena").getBoundingClientRect();
    const cards = [...document.querySelectorAll(".card")].map((card) => card.getBoundingClientRect());
    return {
        across: cards.filter((card) => card.left < arena.left || card.right > arena.right).length,
        down: cards.filter((card) => card.top < arena.top || card.bottom > arena.bottom).length,
    };
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(reduced_motion="reduce")


@pytest.fixture
def page(tab):
    problems = []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            problems.append(message.text)

    tab.set_viewport_size(PHONE)
    tab.on("console", note)
    tab.on("pageerror", lambda error: problems.append(error))
    yield tab
    tab.goto("about:blank")
    tab.context.clear_cookies()
    assert not problems


def health_of(page, name):
    return page.locator(".card, .fighter").filter(has_text=name).locator(".health")


def tap(page, screen, label):
    """Gives what the box said, once the page shows it."""
    with page.expect_response("**/command") as answer:
        page.get_by_role("button", name=label, exact=True).click()
    said = answer.value.json()["said"]
    assert said
    assert said == screen.replies[-1].said
    expect(page.locator("#caption p")).to_have_text(said)
    return said


def test_a_spoken_command_changes_the_page(page):
    with Screen(toml=DUEL, dice=[6, 1]) as screen:
        page.goto(screen.url)
        expect(health_of(page, "Goblin")).to_have_attribute("aria-label", "2 of 2")
        expect(page.locator(".up .name")).to_have_text("Knight")
        expect(page.locator("#activity")).to_have_text("Listening")

        listener = ListeningThread(screen.loop, lambda: load_recogniser("moonshine"), Settings())
        listener.run(to_blocks(speak_all(["the knight attacks the goblin"])))

        expect(health_of(page, "Goblin")).to_have_attribute("aria-label", "1 of 2")
        expect(page.locator("#caption")).to_have_text(screen.replies[-1].said)
        expect(page.locator(".pip")).to_have_count(6)
        assert page.evaluate("[...document.querySelectorAll('use')].every((use) => use.getBBox().width > 0)")
        assert page.evaluate("document.getAnimations().length") == 0, "motion was asked to be reduced"
        fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
        assert all(url.startswith(screen.url) for url in fetched)

        screen.stop()
        expect(page.locator("#activity")).to_have_text("Looking for the box")
    with Screen("chima", port=screen.port):
        expect(health_of(page, "Rogo")).to_be_visible()


def test_taps_are_narrated(page):
    with Screen(toml=DUEL, dice=[6, 1]) as screen:
        page.goto(screen.url + "grown-up")
        assert "Goblin" in tap(page, screen, "Attack Goblin")
        expect(health_of(page, "Goblin")).to_have_attribute("aria-label", "1 of 2")
        tap(page, screen, "Undo")
        tap(page, screen, "Take one from Knight")
        assert (screen.state.find("Goblin").wounds, screen.state.find("Knight").wounds) == (0, 1)

        page.get_by_label("Edit Knight").click()
        page.get_by_label("Player").fill("Mia")
        tap(page, screen, "Set player")
        assert screen.state.find("Knight").player == "Mia"

        page.get_by_text("Fights and monsters").click()
        page.get_by_label("How many").fill("2")
        page.locator("[name=creature]").select_option("Orc")
        tap(page, screen, "Add monsters")
        expect(health_of(page, "Orc")).to_have_count(2)

        page.get_by_text("Settings").click()
        tap(page, screen, "We roll")
        tap(page, screen, "Attack Goblin")
        tap(page, screen, "6")
        tap(page, screen, "Roll it for us")
        assert screen.state.find("Goblin").wounds == 1

        page.get_by_label("Type a command").fill("start a new fight")
        tap(page, screen, "Send")
        tap(page, screen, "Yes")
        assert screen.state.phase == "ready"


def test_a_double_tap_is_one_attack(page):
    with Screen(dice=[1] * 4) as screen:
        page.goto(screen.url + "grown-up")
        with page.expect_response("**/command"):
            page.get_by_label("Attack Goblin 1").dblclick(delay=200)
        tap(page, screen, "Repeat")
        assert [reply.order.action for reply in screen.replies[1:]] == ["attack", "repeat"]


def test_a_hero_named_script_is_shown_as_typed(page):
    names = ["<script>", "<img src=x onerror=alert(1)>"]
    with Screen(toml=DUEL.replace("Knight", names[0]).replace("Goblin", names[1])) as screen:
        screen.tap("status", target=names[0])
        for path in ("", "grown-up"):
            page.goto(screen.url + path)
            for name in names:
                expect(page.locator(".name").filter(has_text=name)).to_have_count(1)
            expect(page.locator("#caption")).to_contain_text(names[0])
            expect(page.locator("body script, body img")).to_have_count(0)


def test_an_unpaired_device_is_turned_away_and_a_grown_up_gets_in(page):
    table = 'rules = "chima"\nmagic_word = "fizz"\nmonsters = [{ name = "Minion", defense = 97 }]'
    with Screen("chima", table, home_network=True) as screen:
        url, code = f"http://{ANOTHER_DEVICE}:{screen.port}/", screen.scene()["invitation"]["code"]
        assert page.goto(url).status == 403
        page.get_by_role("textbox").fill("12")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text("That is not the code.")
        expect(page.locator(".card")).to_have_count(0)

        page.goto(f"{url}#{code}")
        expect(health_of(page, "Minion")).to_be_visible()
        assert (page.url, page.evaluate("document.cookie")) == (url, "")

        page.get_by_role("link", name="Grown-up").click()
        page.get_by_label("magic word").fill("Fizz")
        page.keyboard.press("Enter")
        expect(page.locator(".secret")).to_have_text("defense 97")


def test_a_hundred_fighters_fit_a_tv_and_a_phone_only_scrolls_down(page):
    with Screen(toml=DUEL) as screen:
        page.goto(screen.url)
        expect(page.locator(".card")).to_have_count(2)
        assert page.evaluate(CARDS_OFF_SCREEN) == {"across": 0, "down": 0}

        screen.tap("appear", creature="Orc", count=97, row=2)
        expect(page.locator(".card")).to_have_count(99)
        assert page.evaluate(CARDS_OFF_SCREEN)["across"] == 0

        page.set_viewport_size(TV)
        screen.tap("appear", creature="Treant", row=3)
        expect(page.locator(".card")).to_have_count(100)
        assert page.evaluate(CARDS_OFF_SCREEN) == {"across": 0, "down": 0}
