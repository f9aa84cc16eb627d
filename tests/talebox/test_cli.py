"""The command line as scripts rely on it."""

import pytest
import soundfile
import soxr

from talebox.cli import run_command
from tests.support.cli import talebox
from tests.support.duel import DUEL
from tests.support.speech import speak_all
from voice.audio import SAMPLE_RATE

ATTACK = {"action": "attack", "actor": "Ranger", "target": "Orc"}


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(DUEL)
    return path


def test_json_has_a_line_for_each_typed_line_and_nothing_else(table):
    typed = (
        b"\xef\xbb\xbfthe ranger attacks the orc\r\n\r\n  \npass the \xff juice\n"
        + b"x" * 3_000_000
        + b"\nundo"
    )
    run = talebox("--text", "--json", "--mute", "--table", table, "--dice", "4", typed=typed)
    assert (run.status, run.err) == (0, "")
    assert "heard" not in run.lines[0]
    assert [line["outcome"] for line in run.heard] == ["done", "ignored", "refused", "done"]
    attack, ignored = run.heard[:2]
    assert (attack["heard"], attack["command"]) == ("the ranger attacks the orc", ATTACK)
    assert {"name": "Orc", "side": "monsters", "health": 1, "max_health": 2, "in_play": True} in attack[
        "fighters"
    ]
    assert (ignored["command"], ignored["said"]) == (None, "")


def test_with_no_devices_it_says_so_and_shows_names_as_plain_text(table):
    table.write_text(DUEL.replace('"Orc"', '"[bold]Orc\\u001b[2J"'))
    absent = ("--microphone", "no such thing", "--speaker", "no such thing")
    run = talebox(*absent, "--table", table, typed="who is left\ngoodbye\nyes\nwho is left\n")
    assert run.status == 0
    assert "Type your commands" in run.err
    assert "Showing the text" in run.err
    assert "[bold]Orc" in run.out
    assert "\x1b" not in run.out
    assert "Skeleton King ♥♥♥♥" in run.out
    assert run.out.count("> who is left") == 1


def test_a_seed_repeats_dice_and_wording():
    typed = "the knight attacks the goblin\nI hit him\nbuzz attacks the goblin\n"
    first, second = (
        talebox("--text", "--json", "--mute", "--new", "--seed", 5, typed=typed) for _ in range(2)
    )
    assert len(first.heard) == 3
    assert first.out == second.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["play", "--bogus"], "--bogus"),
        (["play", "--text", "--rules", "chess"], "chess"),
        (["play", "--text", "--dice", "4,x"], "--dice"),
        (["play", "--text", "--dice", "0"], "--dice"),
        (["play", "--text", "--seed", "many"], "--seed"),
        (["play", "--text", "--table", "missing.toml"], "missing.toml"),
        (["play", "--text", "--audio", "a.wav"], "only one"),
        (["play", "--mute", "--audio", "missing.wav"], "missing.wav"),
        (["hear", "--engine", "vosk", "a.wav"], "talebox models get vosk"),
        (["hear", "--engine", "parrot", "a.wav"], "parrot"),
        (["hear", "--model", "missing", "a.wav"], "missing"),
        (["hear", __file__], "WAV"),
        (["story"], "talebox play"),
        (["models", "get", "parrot"], "parrot"),
        (["models", "remove", "vosk"], "not installed"),
    ],
)
def test_a_bad_option_or_file_is_one_line_and_status_2(capsys, arguments, words):
    assert run_command(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert words in err


def test_a_bad_settings_file_names_the_nearest_key(home, capsys):
    home.mkdir()
    (home / "settings.toml").write_text('micophone = "USB"')
    assert run_command(["play", "--text"]) == 2
    assert 'did you mean "microphone"' in capsys.readouterr().err


def test_hear_reads_any_format_afresh_and_changes_nothing(table, tmp_path, home):
    speech = speak_all(
        ["the ranger attacks the orc", "can you pass the juice", "the knight attacks the skeleton king"]
    )
    files = []
    for name, rate in (("a.flac", 16_000), ("b.ogg", 44_100), ("c.mp3", 48_000)):
        files.append(str(tmp_path / name))
        soundfile.write(files[-1], soxr.resample(speech, SAMPLE_RATE, rate)[:, None].repeat(2, axis=1), rate)
    run = talebox("hear", "--json", "--explain", "--table", table, *files)
    out_of_reach = {"action": "attack", "actor": "Knight", "target": "Skeleton King"}
    each = [("done", ATTACK), ("ignored", None), ("done", out_of_reach)]
    assert [(line["file"], line["outcome"], line["command"]) for line in run.lines] == [
        (file, *line) for file in files for line in each
    ]
    assert all(line["reason"] and line["hypotheses"] and "said" not in line for line in run.lines)
    assert not home.exists()


def test_the_demo_plays_a_fight_to_its_end_and_writes_the_sound(tmp_path, home):
    run = talebox("demo", "--output", tmp_path / "demo.wav")
    assert run.status == 0, run.err
    assert "Orc Badge" in run.out
    assert soundfile.info(tmp_path / "demo.wav").duration > 20
    assert not (home / "saves").exists()


def test_the_story_is_a_page_with_names_as_text(table, tmp_path, capsys):
    table.write_text(DUEL.replace('"Orc"', '"<b>Orc"'))
    typed = "the ranger attacks b orc\nwho is left\nthe knight attacks the goblin\nundo\n"
    talebox("--text", "--mute", "--table", table, "--dice", "6,6", typed=typed)
    assert run_command(["story", "--table", str(table), "-o", str(tmp_path / "story.html")]) == 0
    page = (tmp_path / "story.html").read_text()
    assert "&lt;b&gt;Orc" in page
    assert "<b>" not in page
    assert "Goblin 1" not in page


def test_export_never_overwrites(table, capsys):
    talebox("--text", "--mute", "--table", table)
    assert run_command(["export", "--table", str(table), "-o", str(table)]) == 2
    assert table.read_text() == DUEL


def test_version_help_and_completion_need_no_native_library(monkeypatch):
    assert talebox("--version").out.startswith("talebox 0.")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = talebox("--help").err + talebox("--text", "--mute").err
    assert "talebox.conversation.session" in imported
    assert not any(library in imported for library in ("onnxruntime", "sounddevice", " vosk", "pyttsx3"))
    for name, value in (("_TALEBOX_COMPLETE", "complete_bash"), ("COMP_WORDS", "talebox play --rules t")):
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("COMP_CWORD", "3")
    assert talebox().out.split() == ["tales-and-tails"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_text_piped_as_windows_saves_it(encoding):
    typed = "rename the knight to Zoë\r\n\x1b[32mZoë attacks the goblin\x1b[0m\r\n"
    _, attack = talebox("--text", "--mute", "--json", typed=typed.encode(encoding)).heard
    assert (attack["outcome"], attack["command"]["actor"]) == ("done", "Zoë")
