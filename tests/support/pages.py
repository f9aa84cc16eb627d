"""Finding and tapping things on the screen's pages."""

import re

from playwright.sync_api import expect

SMALL_PHONE = {"width": 320, "height": 568}
PHONE = {"width": 390, "height": 760}
TABLET = {"width": 1024, "height": 768}
TV = {"width": 1920, "height": 1080}
DOUBLE_TAP_MS = 550


def card(page, name):
    named = page.locator(".name", has_text=re.compile(f"^{re.escape(name)}( to go)? ?$"))
    return page.locator(".card, .fighter").filter(has=named)


def expect_health(page, name, health):
    expect(card(page, name).locator(".health")).to_have_attribute("aria-label", health)


def button(page, label):
    return page.get_by_role("button", name=label, exact=True)


def tap(page, screen, label):
    """Gives what the box said, once the grown-up's page shows it. The tap is never taken for a double one."""
    caught_up(page, screen)
    target = button(page, label)
    if target.evaluate("(one) => one === window.lastTapped"):
        page.wait_for_timeout(DOUBLE_TAP_MS)
    target.evaluate("(one) => { window.lastTapped = one; }")
    with page.expect_response("**/command") as answer:
        target.press("Enter")
    said = answer.value.json()["said"]
    assert said
    caught_up(page, screen)
    return said


def caught_up(page, screen):
    screen.loop.post(lambda session: None).result(30)
    expect(page.locator("body")).to_have_attribute("data-step", screen.scene()["step"])


def open_panel(page, title):
    page.locator("summary", has_text=title).click()
    return page.locator("details", has=page.locator("summary", has_text=title))


def actions(screen):
    """Of every command since the greeting."""
    screen.loop.post(lambda session: None).result(30)
    return [reply.order.action for reply in screen.replies[1:] if reply.order]
