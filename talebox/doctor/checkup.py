"""All the checks, in order."""

from collections.abc import Callable, Iterator

from talebox.box import service
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.doctor.finding import Finding
from talebox.doctor.machine import check_libraries, check_listening, check_pins, check_saves
from talebox.errors import UserError
from talebox.home import settings_file
from talebox.settings import load_settings, salvage_settings


def check_up(launch: Launch, ask: Callable[[str], None], **options: object) -> Iterator[Finding]:
    """`options` overrule the settings file, and `ask` tells the user when to speak."""
    libraries = list(check_libraries())
    yield from libraries
    settings = salvage_settings(**options)
    yield _tried("Settings", lambda: load_settings(**options), str(settings_file()))
    if launch.table:
        yield _tried("Table", lambda: Session(launch).close(), str(launch.table))
    yield check_saves()
    if service.is_running():
        cure = "If they will not open, stop it for now: systemctl --user stop talebox"
        yield Finding("warning", "Service", f"It is running, and may hold the devices and pins. {cure}")
    yield from check_listening(settings)
    yield from check_pins(settings)
    if any(finding.verdict == "fault" for finding in libraries):
        return
    from talebox.doctor.hearing import check_hearing
    from talebox.doctor.sound import check_devices, check_voices

    voices, hello = check_voices(settings)
    yield from voices
    yield from check_devices(settings, hello, ask)
    yield from check_hearing(settings)


def _tried(subject: str, load: Callable[[], object], text: str) -> Finding:
    try:
        load()
    except UserError as error:
        return Finding("fault", subject, str(error))
    return Finding("ok", subject, text)
