"""How a tablet finds the box: its address on the home network, and the code as a QR code."""

import socket
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address

import psutil
import segno

_LIKELIEST_FIRST = ("192.168.", "10.", "172.")
"""Home routers favour the first, and containers the last."""


@dataclass(frozen=True)
class Invitation:
    address: str
    code: str | None
    """None once wrong tries have used it up."""
    qr: str | None


def home_host() -> str:
    """With no network yet, the name that the machine will answer to when there is one."""
    running = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    addresses: list[str] = [
        one.address
        for name, several in psutil.net_if_addrs().items()
        for one in several
        if name in running and one.family == socket.AF_INET and not IPv4Address(one.address).is_loopback
    ]
    addresses.sort(key=lambda address: [not address.startswith(start) for start in _LIKELIEST_FIRST])
    return addresses[0] if addresses else f"{socket.gethostname().partition('.')[0]}.local"


def qr_code(address: str, code: str) -> segno.QRCode:
    """The code goes after the #, which a browser keeps to itself until the page posts it."""
    return segno.make_qr(f"{address}#{code}")


@lru_cache(maxsize=1)
def invitation_to(address: str, code: str | None) -> Invitation:
    return Invitation(address, code, qr_code(address, code).svg_data_uri(light="#fff") if code else None)
