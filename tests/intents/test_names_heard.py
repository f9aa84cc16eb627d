import pytest

from intents.parse.names_heard import check_names, spellings_worth_keeping
from voice.asr.engines import load_recogniser


@pytest.mark.parametrize(
    ("name", "heard", "kept"),
    [
        ("Siobhán", ["Shivon.", "Shivon, Shivon!", "My name is Shavonne."], ("shivon", "shavonne")),
        ("Zibbet", ["Zibbet.", "Sibbit", "Can I have a biscuit please?"], ("sibbit",)),
        ("Noa", ["No.", "No.", ""], ()),
        ("Nate", ["Night.", "Night.", "Mate."], ("mate",)),
    ],
)
def test_spellings_worth_keeping(name, heard, kept):
    assert spellings_worth_keeping(name, heard, taken=["Knight", name]) == kept


def test_names_that_cannot_be_heard_or_told_apart():
    names = {name: (name,) for name in ("Cara", "Goblin 1", "Goblin 2", "Kara", "Zoë", "기사", "🐉")}
    check = check_names({**names, "궁수": ("궁수", "archer")}, load_recogniser("moonshine"))
    assert check.unheard == ("기사", "🐉")
    assert check.alike == (("Cara", "Kara"),)
