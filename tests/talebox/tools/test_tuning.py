import os
import pty
import subprocess
import sys

from talebox.cli import run_command
from talebox.settings import load_settings, save_settings
from talebox.tables import load_table
from talebox.tools.rehearsal import Score, cues_for
from talebox.tools.tuning import Trial, best_of
from tests.support.speech import write_speech


def test_tune_scores_each_setting_on_the_familys_reading(tmp_path, capsys, home):
    reading = write_speech(tmp_path / "reading.wav", [cue.text for cue in cues_for(load_table(None))])
    assert run_command(["tune", "--audio", str(reading)]) == 0
    scores = [line.split() for line in capsys.readouterr().out.splitlines() if line.startswith("moonshine")]
    assert [words[1] for words in scores] == ["careful", "normal", "eager"]
    assert int(scores[1][2]) >= 9
    assert not home.exists()


def test_a_wrong_action_outweighs_any_number_of_repeats_and_a_tie_changes_nothing():
    eager = Trial("moonshine", "eager", Score(12, 11, 1, 4, 0))
    careful = Trial("moonshine", "careful", Score(12, 7, 0, 4, 0))
    normal = Trial("moonshine", "normal", careful.score)
    assert best_of([eager, careful], "moonshine", "eager") == careful
    assert best_of([careful, normal], "moonshine", "normal") == normal


def test_saving_a_setting_keeps_the_rest_of_the_file(home):
    home.mkdir()
    (home / "settings.toml").write_text('# the kitchen\nMicrophone = "USB"\nCaution = "eager"\n')
    save_settings(caution="careful")
    assert (load_settings().caution, load_settings().microphone) == ("careful", "USB")
    assert "# the kitchen" in (home / "settings.toml").read_text()


def test_the_download_is_offered_once_and_only_at_a_terminal():
    def offer(*, at_terminal):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, b"n\n")
        code = "from talebox.running.first_run import offer_models; offer_models(); print('end')"
        stdin = terminal if at_terminal else subprocess.DEVNULL
        subprocess.run([sys.executable, "-c", code], stdin=stdin, stdout=terminal, check=True)
        shown = b""
        while b"end" not in shown:
            shown += os.read(keyboard, 4096)
        os.close(keyboard)
        os.close(terminal)
        return b"Moonshine base, English, for hearing (67 MB, MIT)" in shown

    assert [offer(at_terminal=False), offer(at_terminal=True), offer(at_terminal=True)] == [
        False,
        True,
        False,
    ]
