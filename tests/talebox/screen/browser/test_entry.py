"""Pairing, unpairing and locking."""

from playwright.sync_api import expect

from talebox.screen.web.access import CODE_TRIES
from tests.support.pages import button, card, open_panel
from tests.support.screen import ANOTHER_DEVICE, DUEL, Screen

SECRET = 'rules = "chima"\nmagic_word = "fizz"\nmonsters = [{ name = "Minion", defense = 97 }]'


def unlock(page):
    page.get_by_label("magic word").fill("Fizz")
    page.keyboard.press("Enter")
    expect(page.locator(".secret")).to_have_text("defense 97")


def test_an_unpaired_device_is_turned_away_and_a_grown_up_gets_in(page):
    with Screen("chima", SECRET, home_network=True) as screen:
        url, code = f"http://{ANOTHER_DEVICE}:{screen.port}/", screen.scene()["invitation"]["code"]
        assert page.goto(url).status == 403
        page.goto(f"{url}#{code}")
        expect(card(page, "Minion")).to_be_visible()
        assert (page.url, page.evaluate("document.cookie")) == (url, "")
        page.get_by_role("link", name="Grown-up").click()
        unlock(page)


def test_the_pairing_page_opens_directly_and_a_double_tap_uses_one_try(page):
    with Screen(toml=DUEL, home_network=True) as screen:
        url, code = f"http://{ANOTHER_DEVICE}:{screen.port}/", screen.scene()["invitation"]["code"]
        assert page.goto(f"{url}pair").status == 200
        for wrong in range(CODE_TRIES - 1):
            page.get_by_role("textbox").fill(str(wrong))
            with page.expect_response("**/pair"):
                button(page, "Join the table").dblclick()
        expect(page.get_by_role("alert")).to_have_text("That is not the code.")
        page.get_by_role("textbox").fill(code)
        button(page, "Join the table").dblclick()
        expect(card(page, "Knight")).to_be_visible()


def test_one_device_is_unpaired_and_the_others_stay(page):
    with Screen(toml=DUEL, home_network=True) as screen:
        code, tv = screen.scene()["invitation"]["code"], screen.client(ANOTHER_DEVICE)
        tv.post("/pair", json={"code": code}, headers={"user-agent": "SMART-TV"})
        page.goto(f"http://{ANOTHER_DEVICE}:{screen.port}/grown-up#{code}")
        open_panel(page, "Paired devices")
        with tv.stream("GET", "/events") as watching:
            button(page, "Unpair TV").click()
            watching.read()
        assert tv.get("/").status_code == 403
        expect(page.locator(".device")).to_have_count(1)
        page.locator(".device", has_text="this one").get_by_role("button").press("Enter")
        expect(button(page, "Join the table")).to_be_visible()


def test_lock_in_one_tab_locks_the_other_which_never_shows_the_magic_word(page):
    with Screen("chima", SECRET) as screen, page.context.new_page() as other:
        for one in (page, other):
            one.goto(screen.url + "grown-up")
        for one in (page, other):
            unlock(one)
        screen.say("fizz who is left")
        expect(other.locator("#heard")).to_contain_text("who is left")
        expect(other.locator("body")).not_to_contain_text("fizz", ignore_case=True)
        button(page, "Lock").click()
        expect(other.get_by_label("magic word")).to_be_visible()


def test_a_screen_that_cannot_be_kept_awake_says_so_once(page):
    with Screen(toml=DUEL) as screen, page.context.new_page() as tablet:
        page.goto(screen.url)
        expect(card(page, "Knight")).to_be_visible()
        expect(page.locator("#dozy")).to_be_hidden()
        # Every loopback address is a secure context, as a home network's is not.
        tablet.add_init_script("delete Navigator.prototype.wakeLock")
        tablet.goto(screen.url)
        expect(tablet.locator("#dozy")).to_contain_text("auto-lock")
        button(tablet, "OK").click()
        tablet.reload()
        expect(card(tablet, "Knight")).to_be_visible()
        expect(tablet.locator("#dozy")).to_be_hidden()
