"""The results as Markdown. Every share comes with its count and its 95% interval."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bench.hearing.scoring import Verdict, wilson
from bench.hearing.trials import TALEBOX, Trial

COMMAND_PARTS = ("attacks", "clean", "household", "babble")
BABBLE_TARGET_SNR = 12
VERDICTS: tuple[Verdict, ...] = ("right", "wrong", "asked", "silent")


@dataclass(frozen=True)
class Results:
    run: Mapping[str, object]
    trials: Sequence[Trial]
    resources: Mapping[str, Mapping[str, float]]


def share(trials: Sequence[Trial], verdict: Verdict) -> str:
    if not trials:
        return "-"
    count = sum(trial.verdict == verdict for trial in trials)
    low, high = wilson(count, len(trials))
    return f"{count / len(trials):.1%} ({count}/{len(trials)}; {100 * low:.0f}-{100 * high:.0f})"


def of_part(trials: Iterable[Trial], *parts: str) -> list[Trial]:
    return [trial for trial in trials if trial.part in parts]


def split(trials: Iterable[Trial], tag: str) -> dict[str, list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.tags[tag]].append(trial)
    return dict(sorted(groups.items(), key=lambda group: group[0].zfill(2)))


def markdown(results: Results) -> str:
    ours = [trial for trial in results.trials if trial.listener == TALEBOX]
    sections = [
        _table("Run", ("Setting", "Value"), results.run.items()),
        _table(
            "Commands and answers",
            ("Clips", "Right first time", "Wrong", "Asked or refused", "Silent"),
            _commands(ours),
        ),
        _table("Right first time, by SNR", ("dB", "Household", "Babble and a room"), _levels(ours)),
        _table("Right first time, by kind", ("Kind", "Quiet", "Household", "Babble, 12-24 dB"), _kinds(ours)),
        _table(
            "Talk to ignore",
            ("Clips", "Acted on", "Changed the game", "Minutes of talk", "Actions", "Questions or refusals"),
            _talk(ours),
        ),
        _table(
            "From the end of speech, on one core",
            ("Clips", "Count", "Median ms", "95th percentile ms"),
            _waits(ours, results.resources.get("reply", {})),
        ),
        _table(
            "Peers, on the same clips",
            (
                "Listener",
                "Quiet",
                "Household",
                "Babble",
                "Answers",
                "Commands wrong",
                "Talk acted on",
                "CPU ms a clip",
            ),
            _peers(results.trials),
        ),
        _table("Resources", ("Measure", "Figure", "Value"), _resources(results)),
    ]
    return "\n".join(filter(None, sections))


def mistakes(trials: Iterable[Trial]) -> Iterator[str]:
    for trial in trials:
        if trial.listener == TALEBOX and trial.verdict != ("right" if trial.expected else "silent"):
            yield f'{trial.verdict} {trial.part} {trial.index} "{trial.text}" {" ".join(trial.tags.values())}'
            for reply in trial.responses:
                yield f'    {reply.outcome} "{reply.heard}" {reply.command or ""} {reply.reason}'


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (header, ["---"] * len(header), *rows)]
    return "\n".join([f"## {title}", "", *lines, ""]) if len(lines) > 2 else ""


def _target_babble(trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in of_part(trials, "babble") if int(trial.tags["snr"]) >= BABBLE_TARGET_SNR]


def _commands(trials: Sequence[Trial]) -> Iterator[Sequence[object]]:
    groups = {
        "Attacks, quiet": of_part(trials, "attacks"),
        "Every kind, quiet": of_part(trials, "clean"),
        "Household noise, 6-24 dB": of_part(trials, "household"),
        "Babble and a room, 12-24 dB": _target_babble(trials),
        "All commands, 6 and 9 dB babble included": of_part(trials, *COMMAND_PARTS),
        "Strangers and absent numbers": of_part(trials, "strangers"),
        "Real digits, yes and no": [
            trial for trial in of_part(trials, "answers") if trial.tags["answer"] in ("digit", "yes or no")
        ],
    }
    for kind, answers in split(of_part(trials, "answers"), "answer").items():
        groups |= {f"Real: {kind}, {age}": group for age, group in split(answers, "age").items()}
    for name, group in groups.items():
        if group:
            yield name, *(share(group, verdict) for verdict in VERDICTS)


def _levels(trials: Sequence[Trial]) -> Iterator[Sequence[object]]:
    for snr, group in split(of_part(trials, "household", "babble"), "snr").items():
        yield snr, share(of_part(group, "household"), "right"), share(of_part(group, "babble"), "right")


def _kinds(trials: Sequence[Trial]) -> Iterator[Sequence[object]]:
    for tag in ("game", "names", "pitch", "engine", "voice"):
        for value, group in split(of_part(trials, *COMMAND_PARTS), tag).items():
            columns = of_part(group, "attacks", "clean"), of_part(group, "household"), _target_babble(group)
            yield f"{tag}: {value}", *(share(column, "right") for column in columns)


def _talk(trials: Sequence[Trial]) -> Iterator[Sequence[object]]:
    chatter, narration = of_part(trials, "chatter"), of_part(trials, "narration")
    groups = {
        "Remarks about the game": of_part(trials, "remarks"),
        **{f"Narration from {source}": group for source, group in split(narration, "source").items()},
        "Real chatter": chatter,
        **{
            f"Chatter: {value}": group
            for tag in ("age", "room")
            for value, group in split(chatter, tag).items()
        },
    }
    for name, group in groups.items():
        if group:
            hours = sum(trial.speech_seconds for trial in group) / 3600
            kinds = (("done",), ("asked", "refused"))
            counts = [sum(trial.count(*outcomes) for trial in group) for outcomes in kinds]
            rates = [f"{count} ({count / hours:.1f} an hour)" for count in counts]
            yield (
                name,
                share(group, "wrong"),
                sum(trial.changes_the_game for trial in group),
                f"{60 * hours:.1f}",
                *rates,
            )


def _waits(trials: Sequence[Trial], replying: Mapping[str, float]) -> Iterator[Sequence[object]]:
    groups = {part: of_part(trials, part) for part in COMMAND_PARTS} | {
        "all": of_part(trials, *COMMAND_PARTS)
    }
    for name, group in groups.items():
        replies = [reply for trial in group if trial.verdict == "right" for reply in trial.responses]
        if waits := [
            1000 * reply.wait for reply in replies if reply.outcome == "done" and reply.wait is not None
        ]:
            median, slow = np.percentile(waits, (50, 95))
            yield f"To the decision: {name}", len(waits), round(median), round(slow)
            if name == "all":
                yield from _first_sounds(median, slow, replying)


def _first_sounds(median: float, slow: float, replying: Mapping[str, float]) -> Iterator[Sequence[object]]:
    """The two stages are measured apart, and their percentiles added."""
    for figure, value in replying.items():
        if (voice := figure.removesuffix(", median ms")) != figure:
            slow_reply = replying[f"{voice}, 95th percentile ms"]
            yield f"To the first sound: {voice}", "-", round(median + value), round(slow + slow_reply)


def by_listener(trials: Sequence[Trial]) -> dict[str, list[Trial]]:
    """Each listener's trials, on the clips that the peers heard too."""
    shared = {(trial.part, trial.index) for trial in trials if trial.listener != TALEBOX}
    groups = defaultdict(list)
    for trial in trials:
        if (trial.part, trial.index) in shared:
            groups[trial.listener].append(trial)
    return groups


def _peers(trials: Sequence[Trial]) -> Iterator[Sequence[object]]:
    for listener, group in by_listener(trials).items():
        rights = (("attacks", "clean"), ("household",), ("babble",), ("answers",))
        wrongs = (COMMAND_PARTS, ("remarks", "chatter"))
        yield (
            listener,
            *(share(of_part(group, *parts), "right") for parts in rights),
            *(share(of_part(group, *parts), "wrong") for parts in wrongs),
            f"{1000 * np.mean([trial.cpu_seconds for trial in group]):.0f}",
        )


def _resources(results: Results) -> Iterator[Sequence[object]]:
    for measure, figures in results.resources.items():
        for name, value in figures.items():
            yield measure, name, f"{value:.3g}" if value < 1000 else f"{value:.0f}"
