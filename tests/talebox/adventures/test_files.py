"""Reading and checking a parent's own adventure."""

import pytest

from combat.games import game_names
from talebox.adventures.library import own_folder, read_adventure, shelf
from talebox.adventures.model import MOST_SCENES
from talebox.errors import UserError
from tests.support.adventures import CAKE, DOCS_CAKE, written
from tests.support.cli import talebox

LOCKED_DOOR = """
name = "Locked"
[[scenes]]
name = "hall"
choices = [{ say = "take the key", remember = "key" }, { say = "slide down", to = "pit" }]
[[scenes]]
name = "pit"
choices = [{ say = "unlock the door", if = "key", to = "out" }]
[[scenes]]
name = "out"
end = true
"""


def problem_with(folder, text):
    with pytest.raises(UserError) as error:
        read_adventure(written(folder, text))
    assert "\n" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('to = "garden"', 'to = "gardn"', 'unknown scene "gardn"; did you mean "garden"?'),
        ('to = "garden"', 'to = "cellar"', 'scene "garden" is unreachable; add a choice'),
        ("end = true", "", 'scene "party" is a dead end; give it choices'),
        (
            'music.", to = "party"',
            'music.", to = "cellar"',
            'loop with no way out through "cellar"; add a choice',
        ),
        ('name = "party"', 'name = "Garden"', '2 scenes are called "Garden"'),
        (', lost = "kitchen"', "", '"lost" is missing'),
        ("riddle = { answers", "riddle = { anwsers", 'did you mean "answers"?'),
        ("end = true", 'end = true\nto = "kitchen"', "has both to and end"),
        ("end = true", 'end = true\ntreasure = "Heeling Potion"', 'did you mean "Healing Potion"?'),
        ("count = 2", 'like = "Orck"', 'unknown creature "Orck"; did you mean "Orc"?'),
        ("count = 2", "harts = 2", 'unknown key "harts"; did you mean "hearts"?'),
        ("count = 2", "hearts = 0", "hearts will not do in Mighty Quest"),
        (
            'to = "cellar"',
            'to = "cellar", unless = "gardenn"',
            'unknown flag "gardenn"; did you mean "garden"?',
        ),
        ('"Two goblins are licking the icing!"', '{ who = "Bob", say = "Yum" }', 'unknown character "Bob"'),
        ("Two goblins", "{herro} and two goblins", "write {hero} or {heroes}"),
        ('to = "cellar"', 'to = "cellar", failed = "garden"', "has no roll by which"),
        ('Cake"', 'Cake"\nrules = "chess"', 'unknown rules "chess"'),
    ],
)
def test_a_mistake_is_named_with_its_cure(tmp_path, old, new, told):
    assert old in CAKE
    assert told in problem_with(tmp_path, CAKE.replace(old, new))


def test_a_door_whose_key_can_be_left_behind_is_a_dead_end(tmp_path):
    assert 'scene "pit" is a dead end when' in problem_with(tmp_path, LOCKED_DOOR)
    way_back = LOCKED_DOOR.replace('to = "out" }', 'to = "out" }, { say = "climb up", to = "hall" }')
    assert read_adventure(written(tmp_path, way_back)).adventure.name == "Locked"


def test_a_key_behind_its_own_door_leaves_the_ending_unreachable(tmp_path):
    text = LOCKED_DOOR.replace(', remember = "key"', "") + 'remember = "key"'
    assert 'scene "out" is unreachable' in problem_with(tmp_path, text)


def chain(scenes, choices=""):
    links = (
        f'[[scenes]]\nname = "{n}"\nchoices = [{{ say = "on", to = "{n + 1}" }}, {choices}]'
        for n in range(scenes - 1)
    )
    return "\n".join(['name = "Long"', *links, f'[[scenes]]\nname = "{scenes - 1}"\nend = true'])


def test_the_stated_limits_hold(tmp_path):
    assert len(read_adventure(written(tmp_path, chain(MOST_SCENES))).adventure.scenes) == MOST_SCENES
    assert "at most 500" in problem_with(tmp_path, chain(MOST_SCENES + 1))
    assert "1 MB" in problem_with(tmp_path, CAKE + "#" * 1_000_000)
    tangle = chain(20, '{ say = "back", to = "0", once = true }')
    assert "more than 20,000 combinations" in problem_with(tmp_path, tangle)


@pytest.mark.parametrize(
    "saved",
    [
        CAKE.encode("utf-8-sig"),
        CAKE.encode("utf-16"),
        CAKE.replace("\n", "\r\n").encode(),
        CAKE.replace("[[scenes]]", "[[Scenes]]").replace("say =", "Say =").encode(),
    ],
    ids=["bom", "utf-16", "crlf", "capitals"],
)
def test_a_file_as_people_save_it_is_the_same_adventure(tmp_path, saved):
    (tmp_path / "saved.toml").write_bytes(saved)
    assert read_adventure(tmp_path / "saved.toml").adventure == read_adventure(written(tmp_path)).adventure


def test_a_file_in_the_family_folder_is_on_every_shelf_that_it_suits(caplog):
    own_folder().mkdir(parents=True)
    written(own_folder(), DOCS_CAKE)
    written(own_folder(), "name = 3", "broken.toml")
    assert all(shelf(rules)[-1].adventure.name == "The Missing Cake" for rules in game_names())
    assert "broken.toml" in caplog.text


def test_the_command_lists_and_checks(tmp_path):
    listed = talebox("adventures", "--json").lines
    assert sorted(line["rules"] for line in listed) == sorted(game_names() * 3)
    sound = talebox("adventures", "check", written(tmp_path))
    assert (sound.status, sound.err) == (0, "")
    bad = talebox("adventures", "check", written(tmp_path, CAKE.replace("end = true", "")))
    assert (bad.status, bad.out, len(bad.err.splitlines())) == (2, "", 1)
