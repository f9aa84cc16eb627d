from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.core.dice import D6, D20, TWO_D6, Dice, DiceError, face_at, faces_called, parse_dice
from combat.core.engine import apply
from combat.core.play import Given
from combat.core.refusals import BadDice
from combat.core.state import Order
from tests.support.rules import Fight


@pytest.mark.parametrize(
    ("text", "dice"),
    [("d20", D20), ("2d6", TWO_D6), (" 2 D6 + 1", Dice(2, 6, 1)), ("100d4-3", Dice(100, 4, -3))],
)
def test_dice_are_read_as_people_write_them(text, dice):
    assert parse_dice(text) == dice
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize("text", ["", "six", "0d6", "101d6", "1d1", "1d1001", "2d6+", "9" * 5000 + "d6"])
def test_impossible_dice_are_refused(text):
    with pytest.raises(DiceError):
        parse_dice(text)


def test_every_face_is_about_as_likely():
    counts = Counter(face_at(7, position, 6) for position in range(30_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    chi_squared = sum((count - 5000) ** 2 / 5000 for count in counts.values())
    assert chi_squared < 20.5  # The 99.9th percentile with five degrees of freedom.


def test_a_seed_gives_the_same_dice_in_every_release():
    assert [face_at(1, position, 6) for position in range(8)] == [4, 5, 3, 4, 1, 3, 1, 2]


@pytest.mark.parametrize(
    ("numbers", "dice", "faces"),
    [
        ((4,), D6, (4,)),
        ((1, 2, 3, 4), D6, (4,)),
        ((4, 4), D6, (4,)),
        ((7,), D6, None),
        ((0,), D6, None),
        ((3, 5), D6, None),
        ((1, 2), TWO_D6, (1, 2)),
        ((7,), TWO_D6, (4, 3)),
        ((1, 2, 3, 4, 5, 6, 7), TWO_D6, (4, 3)),
        ((1,), TWO_D6, None),
        ((5, 2, 7), TWO_D6, (5, 2)),
        ((5, 2, 8), TWO_D6, None),
        ((1, 7, 17), D20, (17,)),
        ((15, 1, 5), D20, (15,)),
    ],
)
def test_numbers_called_out(numbers, dice, faces):
    assert faces_called(numbers, dice, total_will_do=True) == faces


@given(st.integers(1, 6), st.integers(2, 20), st.integers(0, 130))
def test_a_total_is_split_into_real_faces(count, sides, total):
    faces = faces_called((total,), Dice(count, sides), total_will_do=True)
    assert (faces is not None) == (count <= total <= count * sides)
    if faces:
        assert (sum(faces), len(faces)) == (total, count)
        assert all(1 <= face <= sides for face in faces)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d8+-3", [5, 6], 8),
        ("2d8 - -3", [5, 6], 14),
        ("1d20\u22122", [10], 8),
        ("1d20 \u2013 2", [10], 8),
        ("1d20+1d4", [10, 3], 13),
        ("1d20-1d4", [10, 3], 7),
        ("2d6+3+1", [1, 2], 7),
        ("3+d6", [2], 5),
        ("4d6dl1", [5, 1, 4, 6], 15),
        ("4d6kh3+1", [5, 1, 4, 6], 16),
        ("4d6, drop the lowest", [5, 1, 4, 6], 15),
        ("4d6+2 drop highest 2", [5, 1, 4, 6], 7),
        ("d20+2 with advantage", [4, 17], 19),
        ("1d20 disadvantage", [4, 17], 4),
        ("2d20kl1", [4, 17], 4),
        ("d%", [87], 87),
        ("percentile", [100], 100),
    ],
)
def test_every_term_is_counted(text, faces, total):
    fight = Fight("mighty-quest")
    outcome = apply(fight.game, fight.state, Order("roll_dice", {"dice": text}), Given(loaded=tuple(faces)))
    assert (outcome.box_faces, outcome.events[0].total) == (tuple(faces), total)


@pytest.mark.parametrize(
    "text",
    ["1d20 2", "1d2 0", "1 2d6", "1d6 1d6", "1d6dl1", "2d6kh3", "3d6 advantage", "60d6+60d6", "7", "2d6*2"],
)
def test_a_roll_that_cannot_be_done_says_so(text):
    fight = Fight("mighty-quest")
    assert isinstance(apply(fight.game, fight.state, Order("roll_dice", {"dice": text})).refusal, BadDice)
