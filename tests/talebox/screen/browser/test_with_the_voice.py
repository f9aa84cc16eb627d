"""The real command, voice and sound server, with the pages open."""

import contextlib
import re
import subprocess
import sys
from pathlib import Path

import httpx
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support import pulse
from tests.support.pages import button, card, open_panel
from tests.support.screen import DUEL

pytestmark = pytest.mark.skipif(not pulse.AVAILABLE, reason="PulseAudio is not on PATH")

WATCH = """() => new MutationObserver(() => {
    const text = (selector) => document.querySelector(selector)?.textContent ?? "";
    const picture = [text(".saying"), text(".monsters .change"), text(".heroes .change"), text(".up .name")];
    if (picture[0] && String(picture) !== window.last) window.seen(picture);
    window.last = String(picture);
}).observe(document.body, { subtree: true, childList: true, attributes: true })"""


@contextlib.contextmanager
def playing(home, settings, *options):
    """Gives the screen's address and what the speaker plays, once the greeting has been cut short."""
    home.mkdir()
    (home / "settings.toml").write_text(settings, encoding="utf-8")
    (table := home / "table.toml").write_text(f'level = "brave"\n{DUEL}', encoding="utf-8")
    command = [
        Path(sys.executable).with_name("talebox"),
        "--table",
        table,
        "--screen",
        "--port",
        "0",
        *options,
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with (
        pulse.Pulse() as server,
        server.recording() as speaker,
        subprocess.Popen(command, env=server.env, text=True, **pipes) as game,
    ):
        try:
            url = next(found[0] for line in game.stderr if (found := re.search(r"http://[\d.:]+/", line)))
            httpx.post(f"{url}grown-up/command", json={"action": "stop"}, trust_env=False, timeout=30)
            yield url, speaker
        finally:
            game.terminate()


def test_the_picture_keeps_step_with_the_speech(page, home):
    with playing(home, "", "--text", "--dice", "5,1,6") as (url, speaker), page.context.new_page() as table:
        seen = []
        table.emulate_media(reduced_motion="reduce")
        table.expose_function("seen", lambda picture: seen.append((*picture, speaker.seconds_of_sound)))
        table.goto(url)
        expect(card(table, "Goblin")).to_be_visible()
        speaker.wait_for_quiet(0.5)
        table.evaluate(WATCH)
        start = speaker.seconds_of_sound
        page.goto(url + "grown-up")
        button(page, "Attack Goblin").click()
        expect(table.locator(".heroes .change")).to_be_visible()
        expect(table.locator(".saying:last-child")).to_be_visible()
        speaker.wait_for_quiet(1)
        assert " ".join(words for words, *_ in seen) == table.locator("#caption").text_content()
        expect(table.locator(".change")).to_have_count(2)

    minus = "\N{MINUS SIGN}1"
    pictures = list(dict.fromkeys(tuple(picture) for _, *picture, _ in seen))
    assert pictures == [("", "", ""), (minus, "", ""), (minus, minus, ""), (minus, minus, "Knight")]
    assert "five" in seen[0][0].lower()
    heard_by_then = [seconds - start for *_, seconds in seen]
    assert heard_by_then == sorted(set(heard_by_then)), "there is sound between each picture and the next"
    assert heard_by_then[1] > 0.5, "the blow waits for the die to be read out"


def test_volume_and_pace_on_the_page_change_the_sound(page, home):
    with playing(home, "", "--text") as (url, speaker):

        def done(label):
            with page.expect_response("**/command"):
                button(page, label).press("Enter")

        def sound():
            """The peak and the length of a refusal that has only one wording."""
            httpx.post(f"{url}grown-up/command", json={"action": "stop"}, trust_env=False)
            speaker.wait_for_quiet(0.5)
            start, before = len(speaker.samples), speaker.seconds_of_sound
            httpx.post(f"{url}grown-up/command", json={"action": "pairing_code"}, trust_env=False)
            pulse.wait_until(lambda: speaker.seconds_of_sound > before + 0.2)
            speaker.wait_for_quiet(1)
            samples = np.abs(speaker.samples[start:])
            return samples.max(), np.count_nonzero(
                np.convolve(samples, np.ones(160), "same") > 4 * samples.max()
            )

        page.goto(url + "grown-up")
        open_panel(page, "Settings")
        peak, length = sound()
        for label in ("Quieter", "Quieter", "Faster", "Faster"):
            done(label)
        new_peak, new_length = sound()
    assert new_peak < 0.8 * peak
    assert new_length < 0.92 * length


def test_a_nudge_and_dozing_off_reach_the_page(page, home):
    with playing(home, "nudge_after = 1\ndoze_after = 6") as (url, _), page.context.new_page() as table:
        table.goto(url)
        expect(card(table, "Goblin")).to_be_visible()
        captions = []
        table.expose_function("seen", lambda words: captions.append(words))
        table.locator("#caption").evaluate(
            "(box) => new MutationObserver(() => seen(box.textContent)).observe(box, { childList: true })"
        )
        httpx.post(f"{url}grown-up/command", json={"action": "wake"}, trust_env=False)
        expect(table.locator("#activity")).not_to_have_text("Asleep")
        expect(table.locator("#activity")).to_have_text("Asleep", timeout=90_000)
        expect(table.locator("#caption")).to_contain_text("wake up")
        _woken, nudge, _dozing = captions[-3:]
        assert "Knight" in nudge or "Goblin" in nudge
