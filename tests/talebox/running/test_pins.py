import time
from contextlib import closing

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from talebox.errors import UserError
from talebox.running import pins
from talebox.settings import Settings, load_settings, salvage_settings
from tests.support.pulse import wait_until

WIRED = Settings(button_pin=17, light_pin=27)


class Presses(list):
    def __bool__(self):
        return True

    def __getattr__(self, name):
        return lambda: self.append(name)


@pytest.fixture
def board(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", factory := MockFactory())
    monkeypatch.setattr(pins, "LIGHT_TICK", 0.005)
    monkeypatch.setattr("sys.path", list(pins.sys.path))
    yield factory
    factory.reset()


def test_a_tap(board, monkeypatch):
    monkeypatch.setattr(pins, "HOLD_SECONDS", 1000)
    with closing(pins.Pins(WIRED, presses := Presses(), lambda: "off")):
        board.pin(17).drive_low()
        assert presses == ["press"]
        board.pin(17).drive_high()
    assert presses == ["press", "tap"]


def test_a_hold_counts_once_and_is_no_tap(board, monkeypatch):
    monkeypatch.setattr(pins, "HOLD_SECONDS", 0.02)
    with closing(pins.Pins(WIRED, presses := Presses(), lambda: "off")):
        board.pin(17).drive_low()
        wait_until(lambda: "hold" in presses)
        time.sleep(0.1)
        board.pin(17).drive_high()
    assert presses == ["press", "hold"]


def test_the_light_follows_the_box(board):
    glow, light = ["on"], board.pin(27)
    with closing(pins.Pins(WIRED, None, lambda: glow[0])):
        wait_until(lambda: light.state)
        glow[0] = "off"
        wait_until(lambda: not light.state)
        light.clear_states()
        glow[0] = "blink"
        wait_until(lambda: len(light.states) > 4)


def test_a_pin_that_is_taken_leaves_the_other_working(board):
    from gpiozero import LED

    with LED(17), closing(pins.Pins(WIRED, Presses(), lambda: "on")) as opened:
        assert list(opened.problems) == ["button"]
        wait_until(lambda: board.pin(27).state)


def test_a_light_that_fails_in_use_leaves_the_button_working(board, caplog):
    with closing(pins.Pins(WIRED, presses := Presses(), lambda: 1 / 0)):
        wait_until(lambda: "the light failed" in caplog.text)
        board.pin(17).drive_low()
    assert presses == ["press"]


def test_one_pin_cannot_be_both_and_the_rest_of_the_file_is_kept(home):
    home.mkdir()
    (home / "settings.toml").write_text('Button-Pin = "17"\nlight_pin = 17\nspeaker = "USB"\ncolour = 1')
    assert salvage_settings() == Settings(button_pin=17, speaker="USB")
    (home / "settings.toml").write_text("button_pin = 17\nlight_pin = 17")
    with pytest.raises(UserError, match="the button has that pin"):
        load_settings()
