from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.core.dice import D6, D20, TWO_D6, Dice, DiceError, face_at, faces_called, parse_dice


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
