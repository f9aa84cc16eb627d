"""The lock installs on every supported machine with no compiler, and what Windows does differently."""

import _thread
import signal
import threading
import tomllib
from itertools import product
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from talebox import cli
from talebox.conversation.loop import Loop
from tests.support.talk import Talk
from voice.io.microphone import Microphone
from voice.io.player import Player

LOCK = tomllib.loads((Path(__file__).parent.parent / "uv.lock").read_text(encoding="utf-8"))["package"]
PURE_PYTHON_SOURCES = {"docopt", "srt"}


def linux(machine):
    return (
        "linux",
        "Linux",
        machine,
        [f"manylinux_2_{minor}_{machine}" for minor in range(5, 35)] + [f"manylinux2014_{machine}"],
    )


def macos(version, machine):
    return "darwin", "Darwin", machine, list(tags.mac_platforms((version, 0), machine))


PLATFORMS = {
    "Linux": linux("x86_64"),
    "Raspberry Pi OS": linux("aarch64"),
    "macOS 14, Apple silicon": macos(14, "arm64"),
    "macOS 13, Intel": macos(13, "x86_64"),
    "Windows": ("win32", "Windows", "AMD64", ["win_amd64"]),
}
UNSUPPORTED = {("macOS 13, Intel", 14)}


def needed(environment):
    """The packages that playing takes, the natural voice included."""
    [talebox] = [package for package in LOCK if package["name"] == "talebox"]
    wanted, found = [*talebox["dependencies"], *talebox["optional-dependencies"]["piper"]], {}
    while wanted:
        need = wanted.pop()
        if "marker" in need and not Marker(need["marker"]).evaluate(environment):
            continue
        [package] = [
            one
            for one in LOCK
            if one["name"] == need["name"] and need.get("version") in (None, one["version"])
        ]
        if need["name"] not in found:
            wanted += package.get("dependencies", [])
        for extra in need.get("extra", []):
            wanted += package["optional-dependencies"][extra]
        found[need["name"]] = package
    return found


def without_a_wheel(platform, minor):
    sys_platform, system, machine, names = PLATFORMS[platform]
    environment = {
        "sys_platform": sys_platform,
        "platform_system": system,
        "platform_machine": machine,
        "platform_release": {"darwin": "23.0" if machine == "arm64" else "22.0"}.get(sys_platform, "10"),
        "os_name": "nt" if sys_platform == "win32" else "posix",
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.2",
    }
    fitting = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], names),
        *tags.compatible_tags((3, minor), f"cp3{minor}", names),
    }
    packages = needed(environment)
    assert {"numpy", "onnxruntime", "vosk", "piper-tts"} <= set(packages)
    return {
        name
        for name, package in packages.items()
        if not any(
            parse_wheel_filename(wheel["url"].rpartition("/")[2])[3] & fitting
            for wheel in package.get("wheels", [])
        )
    } - PURE_PYTHON_SOURCES


@pytest.mark.parametrize(("platform", "minor"), list(product(PLATFORMS, range(11, 15))))
def test_every_package_has_a_wheel(platform, minor):
    assert without_a_wheel(platform, minor) == (
        {"onnxruntime"} if (platform, minor) in UNSUPPORTED else set()
    )


@pytest.mark.parametrize(
    "error",
    [
        ImportError("DLL load failed while importing onnxruntime_pybind11_state: Das Modul fehlt."),
        OSError(r"cannot load library 'C:\vosk\libvosk.dll': error 0x7e"),
        FileNotFoundError(r"Could not find module 'C:\moonshine.dll' (or one of its dependencies)."),
    ],
)
def test_a_missing_visual_cpp_runtime_is_one_line(monkeypatch, capsys, error):
    def load(*_, **__):
        raise error

    monkeypatch.setattr(cli, "app", load)
    assert cli.run_command(["play"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "Visual C++ runtime. Install it" in line


def a_sound_that_never_ends():
    player = Player()
    player._unfinished[0] = None
    return player.wait


@pytest.mark.parametrize(
    "waiting",
    [lambda: Loop(Talk().session).run, lambda: Microphone().blocks().__next__, a_sound_that_never_ends],
)
def test_ctrl_c_ends_a_wait_although_no_signal_breaks_into_it(waiting, request):
    """`interrupt_main` only sets the flag, as Windows does."""
    # A run that was started in the background ignores Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    wait = waiting()

    def interrupted():
        threading.Timer(0.1, _thread.interrupt_main).start()
        wait()

    with pytest.raises(KeyboardInterrupt):
        interrupted()
