import re
import unicodedata

import pytest

from talebox.errors import UserError
from talebox.tables import load_table
from talebox.toml_files import read_text

CLEAN = """rules = "mighty-quest"
monster_turns = "leader"

[[heroes]]
name = "Zoë"
like = "Ranger"
sounds_like = ["zo ee"]
items = ["Healing Potion"]

[[monsters]]
name = "Goblin"
count = 2

[[monsters]]
name = "Sock Monster"
power = 1
armour = 4
hearts = 3
row = 2
"""


@pytest.fixture
def load(tmp_path):
    def load(content, rules=None):
        path = tmp_path / "table.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_table(path, rules)

    return load


def test_a_table_gives_its_fighters(load):
    state = load(CLEAN).first_state(0)
    assert [(one.name, one.kind, one.health, one.row) for one in state.fighters] == [
        ("Zoë", "Ranger", 7, 1),
        ("Goblin 1", "Goblin", 1, 1),
        ("Goblin 2", "Goblin", 1, 1),
        ("Sock Monster", "Sock Monster", 3, 2),
    ]
    assert (state.phase, state.options.monster_turns) == ("ready", "leader")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("Goblin", "Gob\u00adlin\u200b"),
        CLEAN.replace("name =", "Name =").replace("[[heroes]]", "[[HEROES]]").replace("_turns", "-Turns"),
        CLEAN.replace("Goblin", "goblin")
        .replace("Ranger", "RANGER")
        .replace("Healing Potion", "health potion"),
        CLEAN.replace("mighty-quest", "Mighty Quest").replace("leader", "Leader"),
        CLEAN.replace("= 3", '= "3"').replace("= 4", "= 4.0").replace("count = 2", 'count = " 2"'),
        CLEAN.replace("armour", "armor"),
        CLEAN.replace('["zo ee"]', '"zo ee"').replace("Sock Monster", " Sock  Monster "),
        CLEAN.replace("[[heroes]]", "[heroes]"),
        CLEAN.replace('name = "Goblin"\ncount = 2', 'name = "Goblin"\n[[monsters]]\nname = "Goblin"'),
        CLEAN.replace("[[monsters]]", "[[Monsters]]", 1),
        unicodedata.normalize("NFD", CLEAN),
        f"```toml\n{CLEAN}```",
        CLEAN.replace(" = ", "\u00a0=\u00a0").replace("[[m", "\u200b[[m"),
        re.sub('"(.*?)"', "\u201c\\1\u201d", CLEAN),
        re.sub('"(.*?)"', "\u2018\\1\u2019", CLEAN),
        re.sub('"(.*?)"', '"\\1\u201d', CLEAN),
        CLEAN + "boss = False",
        *(CLEAN.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp1252")),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_table(load, saved):
    assert load(saved).first_state(0) == load(CLEAN).first_state(0)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.replace("armour", "armuor"), ['monsters 2 (Sock Monster): unknown key "armuor"', '"armour"']),
        (CLEAN.replace("monster_turns", "monster_turn"), ['did you mean "monster_turns"']),
        (CLEAN.replace('name = "Zoë"', ""), ["heroes 1", '"name" is missing']),
        (CLEAN.replace("hearts = 3", 'hearts = "lots"'), ["(Sock Monster), hearts", "lots"]),
        (CLEAN.replace("hearts = 3", "hearts = 0"), ["hearts", "greater than or equal to 1"]),
        (CLEAN.replace("hearts = 3", "hearts = true"), ["whole number"]),
        (CLEAN.replace("hearts = 3", "hearts = " + "9" * 5000), ["too long"]),
        (CLEAN.replace("hearts = 3", "hearts = 3\nHearts = 4"), ["two ways"]),
        (CLEAN.replace("armour = 4", "armour = 4\narmor = 5"), ["twice"]),
        (CLEAN.replace('"leader"', '"dad"'), ["monster_turns", "'auto' or 'leader'"]),
        (CLEAN.replace('"Ranger"', '"Rangr"'), ["Zoë", '"Rangr"', 'did you mean "Ranger"']),
        (CLEAN.replace("Healing Potion", "Healing Lotion"), ["Zoë", 'did you mean "Healing Potion"']),
        (CLEAN.replace("mighty-quest", "mighty-quests"), ['did you mean "mighty-quest"']),
        (CLEAN.replace('"Zoë"', "\u201cZoë"), ["line 5", "curly quotes"]),
        (CLEAN.replace('"Zoë"', "Zoë"), ["line 5", "quotes"]),
        (CLEAN.replace("Zoë", "!!!"), ["letter"]),
        (CLEAN.replace("Zoë", "Z" * 61), ["60 characters"]),
        (CLEAN.replace("count = 2", "count = 99"), ["100 fighters"]),
        (CLEAN + '[[heroes]]\nname = "ZOE"\n', ["ZOE", "same name"]),
        (b"PK\x03\x04\x14\0\x06\0", ["plain text"]),
        ("{\\rtf1\\ansi " + CLEAN, ["plain text"]),
        (CLEAN + '\nmagic_word = "please"', ["magic_word", "move it above the first heading"]),
        (CLEAN + 'wake_wrod = "please"', ['above the first heading, and spell it "wake_word"']),
        (CLEAN + 'level = "brave"', ["level", "move it above the first heading"]),
        (CLEAN + '[house_rules]\ndice = "table"', ["dice", "move it above the first heading"]),
        ('name = "Zoë"', ["name", "such as [[heroes]]"]),
        ('[table]\nrules = "chima"', ["[table]; remove that line"]),
        ('magic_word = ["please"]', ["magic_word: that will not do"]),
        (CLEAN + "#" * 1_000_000, ["1 MB"]),
        ("heroes = " + "[" * 100_000, ["nested"]),
        ("a" + ".a" * 200_000 + " = 1", ["dots"]),
        ("", ["empty"]),
        (CLEAN + '[[items]]\nname = "Pebble"\n' * 1001, ["items", "at most 1000"]),
        ('lines = "a\\u0000b"', ["lines"]),
        (CLEAN.replace("count = 2", "count = 0x" + "f" * 5000), ["too long"]),
        (CLEAN.replace("row = 2", "row =\u00ad2"), ["invisible character"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_bad_file_gets_one_line_with_the_place_and_the_cure(load, content, words):
    with pytest.raises(UserError) as error:
        load(content)
    message = str(error.value)
    assert "\n" not in message
    assert all(word in message for word in ["table.toml", *words]), message


def test_strings_and_comments_are_left_as_they_were_typed(tmp_path):
    odd = "\u201cTrue\u201d\u00a0\u2018x\u2019"
    text = f'a = "\\"{odd}"  # "{odd}\nb = \'{odd}\'\nTrue = """\n```"{odd}""""\nc = \'\'\'\n{odd}\'\'\''
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    assert read_text(tmp_path / "a.toml") == text


def test_rules_must_agree_with_the_file(load):
    with pytest.raises(UserError, match="--rules"):
        load(CLEAN, "chima")


def test_a_family_adds_creatures_items_and_encounters(load):
    loaded = load("""
        [[items]]
        name = "Cocoa"
        like = "Apple"
        [[creatures]]
        name = "Dust Bunny"
        like = "Orc"
        hearts = 5
        [[heroes]]
        name = "Knight"
        items = ["cocoa"]
        [[encounters]]
        name = "Under The Bed"
        monsters = [{ name = "dust bunny", count = 2 }]
    """)
    assert loaded.first_state(0).fighters[0].items == ("Cocoa",)
    assert loaded.game.catalogue.rotation == ["Under The Bed"]
    bunny = loaded.game.make_fighter(loaded.game.entry(name="dust bunny"), "monsters")
    assert (bunny.name, bunny.health, bunny.sheet.armour) == ("Dust Bunny", 5, 4)
