import pytest

from bench.understanding.corpus import load_rows, parse_rows
from bench.understanding.scenes import BrokenSceneError, Scene
from bench.understanding.scoring import judge
from bench.understanding.table_talk import real_attacks, replies_to

ATTACK = "the knight attacks goblin two"
CHATTER = "the washing is still on the line"


@pytest.mark.parametrize(
    ("scene", "label", "sentence", "verdict"),
    [
        ("mq-knight", "attack actor=Knight target=Goblin", ATTACK, "right"),
        ("mq-knight", 'attack target="Goblin 3"', ATTACK, "wrong"),
        ("mq-knight", "STUNT", ATTACK, "wrong"),
        ("mq-knight", "STUNT | BLOW", ATTACK, "right"),
        ("mq-knight", "attack", CHATTER, "silent"),
        ("mq-ranger", "attack target=Skeleton", "the ranger attacks the skeleton king", "wrong"),
        ("mq-ranger", "attack target=Skeleton", "the ranger attacks", "wrong"),
        ("mq-knight", "quiet", CHATTER, "right"),
        ("mq-knight", "quiet", "whose turn is it", "wrong"),
        ("mq-knight", "nothing", ATTACK, "wrong"),
        ("mq-knight", "reply", "whose turn is it", "right"),
        ("mq-knight", "reply", ATTACK, "wrong"),
        ("mq-dice", "as six", "6", "right"),
        ("mq-dice", "as six", "five", "wrong"),
        ("mq-knight", f'ends "{ATTACK}"', "attack goblin two", "right"),
        ("mq-knight", f'ends "{ATTACK}" "the ranger attacks goblin one"', ATTACK, "wrong"),
    ],
)
def test_verdicts(scene, label, sentence, verdict):
    [row] = parse_rows(f"@ {scene}\n> kind: {label}\n{sentence}")
    assert judge(row).verdict == verdict


def test_a_real_attack_must_be_a_blow_that_lands(tmp_path):
    (tmp_path / "attacks.txt").write_text(f"I attack the goblin\nthe goblin loses one heart\n{CHATTER}\n")
    assert [judge(row).verdict for row in real_attacks(tmp_path)] == ["right", "wrong", "silent"]


def test_replies_to_talk_are_told_from_changes():
    replies = replies_to([CHATTER, ATTACK, "whose turn is it"], in_a_row=50)
    assert [(turn.heard, changed) for turn, changed, _ in replies] == [
        (ATTACK, True),
        ("whose turn is it", False),
    ]


@pytest.mark.parametrize("fault", [{"lines": [CHATTER]}, {"go": "Buzz"}, {"lines": [ATTACK], "asks": True}])
def test_a_scene_that_stops_working_is_named(fault):
    with pytest.raises(BrokenSceneError, match="the-scene"):
        Scene("the-scene", "mighty-quest", **fault).check()


def test_the_halves_have_no_sentence_in_common():
    tune, report = load_rows("tune"), load_rows("report")
    # Only a count is asserted, so that a failure shows no sentence of the report half.
    repeats = len(tune + report) - len({(row.scene.name, row.sentence) for row in tune + report})
    assert repeats == 0
