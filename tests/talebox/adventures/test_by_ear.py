"""A whole adventure from sound, through the real recogniser, with the box switched off in the middle."""

from tests.support.cli import talebox
from tests.support.speech import write_speech

FIRST_NIGHT = [
    ("let's follow the muddy footprints", "market"),
    ("we run away", "barrel"),
    ("who wants some more juice", "barrel"),
    ("pull him out", "nib freed"),
    ("cross the troll's bridge", "bridge"),
    ("give us a hint", "bridge"),
    ("is it a clock", "maud"),
    ("dive in after the duck", "duck saved"),
]
SECOND_NIGHT = [
    ("invite her for pancakes", "cart"),
    ("march on up the hill", "fog"),
    ("hold hands and feel the way", "blues"),
    ("I attack the monster", "blues"),
    ("tell them your best joke", "blues"),
    ("make them laugh", "bus stop"),
    ("I want to ask for a ride on her hump", "gate"),
    ("creep round to the back door", "kitchen"),
    ("catch the cake", "stairs"),
    ("I think it's a birthday", "throne room"),
    ("squeak the duck", "king softens"),
    ("call out a game of musical statues", "where to party"),
    ("have the party here", "castle party"),
]


def play(folder, night, *options):
    write_speech(folder / "night.wav", [words for words, _ in night])
    sixes = ",".join("6" * 40)
    run = talebox("--audio", folder / "night.wav", "--json", "--mute", "--dice", sixes, "--seed", 1, *options)
    assert [line["scene"] for line in run.heard] == [scene for _, scene in night], [
        one["heard"] for one in run.heard
    ]
    return run


def test_an_adventure_is_played_by_voice_over_two_nights(tmp_path):
    play(tmp_path, FIRST_NIGHT, "--adventure", "The Day That Went Missing")
    second = play(tmp_path, SECOND_NIGHT)
    assert "stole Tuesday" in second.lines[0]["said"]
    assert second.heard[-1]["ended"]
    assert "Maud eats forty" in second.heard[-1]["said"]
