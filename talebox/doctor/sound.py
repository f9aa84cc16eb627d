"""Checks of the microphone, the speaker and the voice."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing

from talebox.doctor.finding import Finding
from talebox.equipment import piper_model
from talebox.settings import Settings
from voice.audio import AudioError, Samples
from voice.io.devices import list_devices
from voice.io.levels import Levels, measure, record
from voice.io.player import Player, Sound
from voice.tts.voices import VOICE_RATE, PiperVoice, SystemVoice, Voice

HELLO = "Hello! This is Talebox."
SECONDS_LISTENED = 4.0
DEAD_DB = -90.0
QUIET_DB = -50.0
VOICE_ABOVE_ROOM_DB = 10.0
MOST_CLIPPED = 0.005
MIXER = (
    "with `alsamixer` (F4) or in the sound settings" if sys.platform == "linux" else "in the sound settings"
)


def check_voices(settings: Settings) -> tuple[list[Finding], Samples | None]:
    """Also a greeting in the voice that the box would use, if any works."""
    findings, hello = [], None
    voices: dict[str, Callable[[], Voice]] = {"The system voice (pyttsx3)": SystemVoice}
    if model := piper_model(settings):
        voices = {"The natural voice (Piper)": lambda: PiperVoice(model), **voices}
    for place, (name, load) in enumerate(voices.items(), 1):
        try:
            with closing(load()) as voice:
                spoken = voice.render(HELLO)
        except AudioError as error:
            is_last_hope = hello is None and place == len(voices)
            findings.append(Finding("fault" if is_last_hope else "warning", "Voice", str(error)))
        else:
            findings.append(Finding("ok", "Voice", f"{name} works."))
            hello = spoken if hello is None else hello
    return findings, hello


def check_devices(settings: Settings, hello: Samples | None, ask: Callable[[str], None]) -> Iterator[Finding]:
    try:
        devices = list_devices()
    except AudioError as error:
        yield Finding("fault", "Devices", str(error))
        return
    microphones, speakers = (", ".join(names) or "none" for names in (devices.microphones, devices.speakers))
    yield Finding("ok", "Devices", f"Microphones: {microphones}. Speakers: {speakers}.")
    yield _check_speaker(settings, hello)
    if devices.microphones:
        ask('Say "the knight attacks the goblin" from where you sit. Listening...')
    try:
        yield judge_levels(measure(record(settings.microphone, SECONDS_LISTENED)))
    except AudioError as error:
        yield Finding("fault", "Microphone", str(error))


def _check_speaker(settings: Settings, hello: Samples | None) -> Finding:
    with closing(Player(settings.speaker, lead_in=settings.lead_in)) as player:
        try:
            player.open()
        except AudioError as error:
            return Finding("fault", "Speaker", str(error))
        name = player.device.name if player.device else "It"
        if hello is None:
            return Finding("ok", "Speaker", f'"{name}" opens.')
        player.play(Sound(hello, VOICE_RATE))
        player.wait()
    cure = "If you heard nothing, turn it up, or choose another with the `speaker` setting."
    return Finding("ok", "Speaker", f'"{name}" said hello. {cure}')


def judge_levels(levels: Levels) -> Finding:
    heard = f"loudest {levels.loudest_db:.0f} dB, room {levels.background_db:.0f} dB"
    if levels.loudest_db < DEAD_DB:
        cure = f"Check its plug and its mute switch, unmute it {MIXER}, and speak while it listens."
        return Finding("fault", "Microphone", f"It gives only silence. {cure}")
    if levels.clipped_share > MOST_CLIPPED:
        cure = f"Turn its gain down {MIXER}, or move it further away."
        return Finding(
            "warning", "Microphone", f"It is clipping ({levels.clipped_share:.1%} of samples). {cure}"
        )
    if levels.loudest_db < levels.background_db + VOICE_ABOVE_ROOM_DB:
        cure = "If you spoke, move it closer to you, and away from fans and the television."
        return Finding("warning", "Microphone", f"No voice stood out from the room ({heard}). {cure}")
    if levels.loudest_db < QUIET_DB:
        return Finding("warning", "Microphone", f"It is very quiet ({heard}). Turn its gain up {MIXER}.")
    return Finding("ok", "Microphone", f"A good level, with no clipping ({heard}).")
