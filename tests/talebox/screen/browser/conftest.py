"""One headless Chromium for all these tests. Any script error, or breach of the page's own policy, fails."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.pages import PHONE
from tests.support.screen import CHROMIUM, CHROMIUM_FLAGS

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def tab():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        yield browser.new_context(reduced_motion="reduce").new_page()


@pytest.fixture
def page(tab, monkeypatch):
    """With no voice the picture does not linger over its beats, unless a test says so."""
    monkeypatch.setattr("talebox.screen.picture.timeline.SILENT_BEAT", 0)
    problems = []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            problems.append(message.text)

    def fail(error):
        problems.append(error)

    tab.set_viewport_size(PHONE)
    tab.on("console", note)
    tab.on("pageerror", fail)
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    tab.goto("about:blank")
    tab.context.clear_cookies()
    tab.remove_listener("console", note)
    tab.remove_listener("pageerror", fail)
    assert not problems
