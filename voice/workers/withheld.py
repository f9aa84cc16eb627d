"""Why a device that is plugged in cannot be had. PortAudio does not say, and may not even list it."""

import importlib
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from voice.workers.messages import Role

PROC = Path("/proc")
DEVICE_FILES = Path("/dev/snd")
SOUND_SERVERS = ("pipewire", "pulseaudio", "wireplumber", "alsa-s", "data-loop")
"""How the names of their processes and threads begin."""
REFUSED_BY_MACOS = (
    "macOS has not allowed the microphone. Allow your terminal in System Settings, "
    "under Privacy & Security, Microphone, and open the terminal again."
)
REFUSED_BY_WINDOWS = (
    "Windows has not allowed the microphone. In Settings, under Privacy & security, Microphone, "
    "turn on microphone access and let desktop apps use it."
)
_RESTRICTED_OR_DENIED = (1, 2)
_CONSENT = r"SOFTWARE\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\microphone"


def by_privacy_settings(role: Role, platform: str = sys.platform) -> str | None:
    """Asked before opening, since macOS opens a refused microphone and gives silence."""
    if role == "microphone" and platform == "darwin" and _macos_refuses():
        return REFUSED_BY_MACOS
    if role == "microphone" and platform == "win32" and _windows_refuses():
        return REFUSED_BY_WINDOWS
    return None


def _macos_refuses() -> bool:
    # pyttsx3 brings PyObjC.
    with suppress(ImportError):
        av = importlib.import_module("AVFoundation")
        return (
            av.AVCaptureDevice.authorizationStatusForMediaType_(av.AVMediaTypeAudio) in _RESTRICTED_OR_DENIED
        )
    return False


def _windows_refuses() -> bool:
    registry = importlib.import_module("winreg")
    machine, user = registry.HKEY_LOCAL_MACHINE, registry.HKEY_CURRENT_USER
    for root, path in ((machine, _CONSENT), (user, _CONSENT), (user, rf"{_CONSENT}\NonPackaged")):
        with suppress(OSError), registry.OpenKey(root, path) as key:
            if registry.QueryValueEx(key, "Value")[0] == "Deny":
                return True
    return False


def by_alsa(role: Role, name: str) -> str | None:
    """For a device that was not found or would not open. Its card is found by any part of its name."""
    direction = "c" if role == "microphone" else "p"
    for stream in sorted(PROC.glob(f"asound/card[0-9]*/pcm*{direction}")):
        card, device = stream.parent.name.removeprefix("card"), stream.name[3:-1]
        with suppress(OSError):
            if name.strip().casefold() not in _full_name(stream, card, device).casefold():
                continue
            if owner := re.search(r"owner_pid\s*:\s*(\d+)", _read(stream / "sub0" / "status")):
                return _busy(role, _read(PROC / owner[1] / "comm").strip())
            device_file = DEVICE_FILES / f"pcmC{card}D{device}{direction}"
            if device_file.exists() and not os.access(device_file, os.R_OK | os.W_OK):
                return f"This user may not use the {role}. Run: sudo adduser $USER audio, and log in again."
    return None


def _full_name(stream: Path, card: str, device: str) -> str:
    """As PortAudio would list it: "USB PnP Sound Device: USB Audio (hw:1,0)"."""
    card_name = re.search(rf"^ *{card} \[.*?\]: .*? - (.*)", _read(PROC / "asound" / "cards"), re.MULTILINE)
    own_name = re.search(r"^name: (.*)", _read(stream / "info"), re.MULTILINE)
    return f"{card_name[1] if card_name else ''}: {own_name[1] if own_name else ''} (hw:{card},{device})"


def _busy(role: Role, program: str) -> str:
    if program.startswith(SOUND_SERVERS):
        return (
            f"The sound server is using the {role}. Take the {role} line out of the settings, "
            "and make it the system's default instead."
        )
    if program.startswith(("python", "talebox")):
        return f"Another Talebox may be using the {role}. Close it, or run: systemctl --user stop talebox"
    return f"Another program, {program}, is using the {role}. Close it."


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
