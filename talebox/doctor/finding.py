"""What one check found."""

from dataclasses import dataclass
from typing import Literal

from combat.core.names import tidy_name


@dataclass(frozen=True)
class Finding:
    """A fault stops play, and a warning only makes it worse. The text of either ends with its cure."""

    verdict: Literal["ok", "warning", "fault"]
    subject: str
    text: str

    def __str__(self) -> str:
        verdict = self.verdict if self.verdict == "ok" else self.verdict.upper()
        return f"{verdict:8}{self.subject:12}{tidy_name(self.text)}"
