"""Dice and names as families write them, through the whole game."""

import pytest

from talebox.api import Game


@pytest.mark.parametrize(
    ("said", "dice"),
    [
        ("2 d20s", "2d20"),
        ("two d6's", "2d6"),
        ("three d eights", "3d8"),
        ("a pair of dice", "2d6"),
        ("a couple of d tens", "2d10"),
        ("twenty six sided dice", "20d6"),
        ("a twenty four sided die", "1d24"),
        ("a d hundred", "1d100"),
        ("4d6k3", "4d6k3"),
        ("4d6 and drop the smallest", "4d6dl1"),
        ("two dice and take the higher", "2d6kh1"),
        ("three dice, take the best two, take away one", "3d6kh2-1"),
        ("with advantage", "2d20kh1"),
        ("1d20-d4", "1d20-1d4"),
        ("4d6 drop the lowest and add two", "4d6dl1+2"),
        ("1d20+-+3", "1d20-3"),
        ("1d20 + 3 for the knight", "1d20+3"),
        ("2d6 for damage", "2d6"),
    ],
)
def test_a_roll_is_made_as_it_was_asked_for(said, dice):
    turn = Game().say(f"roll {said}")
    assert (turn.outcome, turn.command["dice"]) == ("done", dice)


@pytest.mark.parametrize("said", ["4dF", "2d6 twice", "1d20 vs 15", "2d6 reroll ones", "1d6 x 10", "2d6/2"])
def test_a_roll_that_cannot_be_made_says_so(said):
    turn = Game().say(f"roll {said}")
    assert turn.outcome == "refused"
    assert "can't roll that" in turn.said


@pytest.mark.parametrize(
    ("name", "said"),
    [("Henry the 8th", "Henry VIII"), ("louis xiv", "Louis the 14th"), ("Mt. Doom Jr.", "Mount Doom Junior")],
)
def test_a_name_is_known_however_its_number_and_title_are_written(tmp_path, name, said):
    (tmp_path / "table.toml").write_text(f'heroes = {{ name = "{name}" }}\nmonsters = {{ name = "Goblin" }}')
    assert Game(table=tmp_path / "table.toml").say(f"{said} attacks the goblin").command["actor"] == name


def test_one_of_a_monster_that_was_written_in_the_plural_can_appear(tmp_path):
    (tmp_path / "table.toml").write_text('monsters = { name = "Pixies", count = 2 }')
    turn = Game(table=tmp_path / "table.toml").say("a pixie appears")
    assert (turn.outcome, turn.command["creature"]) == ("done", "Pixies")
