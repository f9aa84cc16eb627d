"""A small slice of the benchmark: espeak-ng only, no recordings, no timing."""

from bench.hearing import clips, corpus, report
from bench.hearing.listeners import Talebox
from bench.hearing.trials import Panel
from voice.asr.engines import load_recogniser


def test_clean_attacks_are_taken_and_remarks_are_not():
    plan = clips.Plan("tune", [corpus.load_game("mighty-quest")], espeak_only=True)
    panel = Panel(Talebox(load_recogniser("moonshine", None)), {})
    attacks = list(panel.hear("attacks", clips.attacks(plan, 20)))
    remarks = list(panel.hear("remarks", clips.remarks(plan, 12)))
    mistakes = "\n".join(report.mistakes(attacks + remarks))
    right = sum(trial.verdict == "right" for trial in attacks)
    # A floor for so few clips, well below the benchmark's target, to catch a broken path.
    assert right >= 16, mistakes
    assert sum(trial.verdict == "wrong" for trial in attacks + remarks) <= 1, mistakes
    assert f"({right}/20;" in report.markdown(report.Results({}, attacks + remarks, {}))
