"""Running the real `talebox` command."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TALEBOX = str(Path(sys.executable).with_name("talebox"))


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def heard(self):
        return [line for line in self.lines if "heard" in line]


def talebox(*arguments, typed="", cwd=None):
    stdin = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run([TALEBOX, *map(str, arguments)], input=stdin, capture_output=True, cwd=cwd)
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode())
