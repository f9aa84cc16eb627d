"""Devices that are busy or forbidden, over stand-ins for what each system shows of them."""

import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from voice.workers import withheld
from voice.workers.device import PortAudio, UnavailableError, WithheldError
from voice.workers.streams import Capture


@pytest.fixture
def alsa(tmp_path, monkeypatch):
    """One USB microphone. PortAudio leaves a device that it cannot open out of its list."""
    monkeypatch.setattr(withheld, "PROC", tmp_path)
    monkeypatch.setattr(withheld, "DEVICE_FILES", tmp_path)
    monkeypatch.setitem(sys.modules, "sounddevice", MagicMock(query_devices=list))
    stream = tmp_path / "asound" / "card1" / "pcm0c"
    (stream / "sub0").mkdir(parents=True)
    (stream / "info").write_text("card: 1\nname: USB Audio\nsubname: subdevice #0\n")
    (tmp_path / "asound" / "cards").write_text(" 1 [USB            ]: USB-Audio - Jabra SPEAK 410\n")
    (tmp_path / "42").mkdir()

    def held_by(program):
        (tmp_path / "42" / "comm").write_text(f"{program}\n")
        (stream / "sub0" / "status").write_text(
            "state: RUNNING\nowner_pid   : 42\n" if program else "closed\n"
        )

    return held_by


@pytest.mark.parametrize(
    ("program", "cure"),
    [
        ("arecord", "Another program, arecord, is using the microphone. Close it."),
        ("python3", "systemctl --user stop talebox"),
        ("pipewire", "Take the microphone line out of the settings"),
    ],
)
def test_a_busy_microphone_is_not_called_missing(alsa, program, cure):
    alsa(program)
    with pytest.raises(WithheldError, match=cure):
        PortAudio().open("microphone", "jabra", Capture())
    with pytest.raises(UnavailableError, match="No microphone is called 'yeti'"):
        PortAudio().open("microphone", "yeti", Capture())
    assert withheld.by_alsa("speaker", "jabra") is None


def test_a_user_outside_the_audio_group(alsa, tmp_path, monkeypatch):
    alsa("")
    (tmp_path / "pcmC1D0c").touch()
    assert withheld.by_alsa("microphone", "hw:1,0") is None
    monkeypatch.setattr("os.access", lambda *_: False)
    assert "adduser" in withheld.by_alsa("microphone", "hw:1,0")


@pytest.mark.parametrize(("status", "is_refused"), [(0, False), (1, True), (2, True), (3, False)])
def test_macos_permission(monkeypatch, status, is_refused):
    av = MagicMock()
    av.AVCaptureDevice.authorizationStatusForMediaType_.return_value = status
    monkeypatch.setitem(sys.modules, "AVFoundation", av)
    assert ("System Settings" in (withheld.by_privacy_settings("microphone", "darwin") or "")) == is_refused
    assert withheld.by_privacy_settings("speaker", "darwin") is None


@pytest.mark.parametrize("denied", [None, "machine microphone", "user microphone", "user NonPackaged"])
def test_windows_permission(monkeypatch, denied):
    registry = SimpleNamespace(
        HKEY_LOCAL_MACHINE="machine",
        HKEY_CURRENT_USER="user",
        OpenKey=lambda root, path: nullcontext(f"{root} {path.rpartition(chr(92))[2]}"),
        QueryValueEx=lambda key, _: ("Deny" if key == denied else "Allow", 1),
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    assert ("desktop apps" in (withheld.by_privacy_settings("microphone", "win32") or "")) == bool(denied)
