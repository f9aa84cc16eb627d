"""Voices, sound effects and their playback."""
