"""The real scripts in a copy of the checkout, with stand-ins for whatever would install or download."""

import shutil
import subprocess
from pathlib import Path

import pytest

from talebox.tools.demo import DEMO_FILE

ROOT = Path(__file__).parent.parent
REAL_TOOLS = ("cat", "cksum", "cp", "dirname", "env", "flock", "mkdir", "readlink", "rm", "sleep")
STAND_INS = {
    "id": 'echo "${USER_ID:-0}"',
    "uname": 'set -- "$1" ${SYSTEM:-Linux x86_64}; if [ "$1" = -s ]; then echo "$2"; else echo "$2 $3"; fi',
    "dpkg-query": 'cat "$MACHINE/installed"',
    "sudo": '[ -z "$NEEDS_PASSWORD" ] || exit 1; [ "$1" != -n ] || shift; "$@"',
    "apt-get": 'echo noise; cat; for name; do printf "%s=installed " "$name"; done >>"$MACHINE/installed"',
    "python3": """
        case $* in
            *version_info*) [ -z "$OLD_PYTHON" ] ;;
            *ensurepip*) [ -z "$NO_VENV" ] ;;
            "-m venv "*) cp -R "$MACHINE/venv" "$3/bin" ;;
        esac""",
}
IN_VENV = {
    "python": "",
    "uv": 'echo noise; cat; sleep "${UV_SECONDS:-0}"; [ -z "$OFFLINE" ]',
    "talebox": 'printf "%s\\n" "$PWD" "$@"; cat; exit "${STATUS:-0}"',
    "ruff": "",
    "mypy": '[ -z "$BAD_TYPES" ]',
    "lint-imports": "",
    "pytest": "",
}

pytestmark = pytest.mark.skipif(not shutil.which("flock"), reason="the scripts are for Linux")


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.checkout = folder / "my games" / "tale box"
        for name in ("script", ".ci"):
            shutil.copytree(ROOT / name, self.checkout / name)
        for path in (self.checkout / "uv.lock", self.checkout / "pyproject.toml", folder / "installed"):
            path.touch()
        for place, programs in (("bin", STAND_INS), ("venv", IN_VENV)):
            (folder / place).mkdir()
            for name, body in programs.items():
                (folder / place / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"$MACHINE/log"\n{body}\n')
                (folder / place / name).chmod(0o755)
        for name in REAL_TOOLS:
            (folder / "bin" / name).symlink_to(shutil.which(name))

    def start(self, script, *arguments, **settings):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        env = {"PATH": str(self.folder / "bin"), "MACHINE": str(self.folder), **settings}
        return subprocess.Popen(
            [self.checkout / script, *arguments], cwd=self.folder, env=env, text=True, **pipes
        )

    def run(self, *command, typed="", **settings):
        (self.folder / "log").write_text("")
        process = self.start(*command, **settings)
        output, messages = process.communicate(typed)
        return subprocess.CompletedProcess(command, process.returncode, output, messages)

    def calls(self, program):
        return [
            line for line in (self.folder / "log").read_text().splitlines() if line.startswith(f"{program} ")
        ]


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_set_up_leaves_input_output_folder_and_status_to_talebox(machine):
    result = machine.run("script/run", "--table", "our table.toml", typed="undo\n", STATUS="2")
    assert result.stdout.splitlines() == [str(machine.folder), "--table", "our table.toml", "undo"]
    assert result.returncode == 2
    assert "Installing system packages: libportaudio2 espeak-ng libatomic1" in result.stderr
    assert "--frozen" in machine.calls("uv")[0]
    assert machine.calls("sudo") == []


def test_a_second_run_installs_and_says_nothing(machine):
    machine.run("script/run")
    assert machine.run("script/run").stderr == ""
    assert [machine.calls(name) for name in ("apt-get", "python3", "python", "uv")] == [[]] * 4


def test_only_what_is_missing_is_installed(machine):
    (machine.folder / "installed").write_text("espeak-ng=installed libatomic1=config-files ")
    machine.run("script/run", NO_VENV="1")
    installs = [call.split("recommends ")[1] for call in machine.calls("apt-get") if " install " in call]
    assert installs == ["python3-venv", "libportaudio2 libatomic1"]


def test_with_no_terminal_sudo_never_prompts_and_a_refusal_is_said_once(machine):
    user = {"USER_ID": "1000", "NEEDS_PASSWORD": "1"}
    first = machine.run("script/run", **user)
    assert {call.split()[1] for call in machine.calls("sudo")} == {"-n"}
    assert "sudo apt-get install libportaudio2" in first.stderr
    second = machine.run("script/run", **user)
    assert (first.returncode, second.returncode, second.stderr) == (0, 0, "")


@pytest.mark.parametrize("name", ["uv.lock", "pyproject.toml"])
def test_changed_versions_are_installed(machine, name):
    machine.run("script/run")
    (machine.checkout / name).write_text("changed")
    machine.run("script/run")
    assert len(machine.calls("uv")) == 1
    assert machine.calls("python3") == []


def test_a_moved_checkout_gets_a_new_environment(machine):
    machine.run("script/run")
    machine.checkout = machine.checkout.rename(machine.folder / "elsewhere")
    assert machine.run("script/run").returncode == 0
    assert f"python3 -m venv {machine.checkout}/.venv" in machine.calls("python3")


def test_an_environment_made_by_hand_is_kept(machine):
    shutil.copytree(machine.folder / "venv", machine.checkout / ".venv/bin")
    (machine.checkout / ".venv/mine").touch()
    assert machine.run("script/run").returncode == 0
    assert (machine.checkout / ".venv/mine").exists()


def test_an_unfinished_install_is_redone(machine):
    failed = machine.run("script/run", OFFLINE="1")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "internet connection" in failed.stderr
    assert machine.run("script/run").returncode == 0
    assert "--reinstall" in machine.calls("uv")[0]


def test_two_runs_at_once_install_once(machine):
    runs = [machine.start("script/run", UV_SECONDS="0.2") for _ in range(2)]
    for run in runs:
        run.communicate("")
    assert [run.returncode for run in runs] == [0, 0]
    assert (len(machine.calls("uv")), len(machine.calls("talebox"))) == (1, 2)


def test_an_old_python_is_one_line(machine):
    result = machine.run("script/run", OLD_PYTHON="1")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "3.11" in result.stderr


def test_a_mac_fetches_the_recogniser_once_and_an_intel_one_needs_an_older_python(machine):
    assert "3.11 to 3.13" in machine.run("script/run", SYSTEM="Darwin x86_64", OLD_PYTHON="1").stderr
    machine.run("script/run", "demo", SYSTEM="Darwin arm64")
    assert machine.calls("talebox") == ["talebox models get moonshine", "talebox demo"]
    machine.run("script/run", "demo", SYSTEM="Darwin arm64")
    assert machine.calls("talebox") == ["talebox demo"]


def test_what_talebox_writes_by_default_is_ignored_by_git():
    assert DEMO_FILE.name in (ROOT / ".gitignore").read_text().split()


@pytest.mark.parametrize("name", ["voice", "recommended"])
def test_piper_comes_only_with_the_voice_and_then_stays(machine, name):
    machine.run("script/run", "models", "get", "vosk")
    assert "--extra" not in machine.calls("uv")[0]
    machine.run("script/run", "models", "get", name)
    assert "--extra piper" in machine.calls("uv")[0]
    (machine.checkout / "uv.lock").write_text("changed")
    machine.run("script/run")
    assert "--extra piper" in machine.calls("uv")[0]


def test_ci_runs_every_check_and_fails_if_one_does(machine):
    assert machine.run(".ci/run").returncode == 0
    assert "--group test" in machine.calls("uv")[0]
    assert "pulseaudio" in machine.calls("apt-get")[-1]
    (machine.folder / "test_mine.py").touch()
    result = machine.run(".ci/run", "test_mine.py::test_a", "-k", "bin", BAD_TYPES="1")
    assert result.returncode == 1
    assert result.stderr.endswith("Failed: mypy\n")
    assert machine.calls("ruff") == ["ruff check", "ruff format --check"]
    assert machine.calls("lint-imports")
    assert machine.calls("pytest") == [f"pytest -n 3 {machine.folder}/test_mine.py::test_a -k bin"]


@pytest.mark.parametrize(
    ("arguments", "runs"),
    [((), "bench.hearing"), (("--seed", "1"), "bench.hearing --seed 1"), (("other", "-x"), "bench.other -x")],
)
def test_bench_runs_the_named_benchmark(machine, arguments, runs):
    machine.run("script/bench", *arguments)
    assert "--group bench" in machine.calls("uv")[0]
    assert machine.calls("python")[-1] == f"python -P -m {runs}"
