"""Keeps the box from hearing itself, while people can still be heard over it."""

from voice.frontend.echo.guard import EchoGuard

__all__ = ["EchoGuard"]
