import pytest

from talebox.inventions.description import (
    COUNTLESS,
    amount_in,
    described,
    name_in,
    size_in,
    sort_of,
    takes_the,
    trait_in,
)


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("giant sock monster with five hearts", {"plain_thing": "sock monster", "size": "big", "amount": 5}),
        ("big, hairy, blue blob called Gerald", {"plain_thing": "hairy blue blob", "name": "Gerald"}),
        ("toad who is scared of cats and dogs and says ribbit", {"fear": "cats and dogs", "noise": "ribbit"}),
        ("toad that can fly and has twenty-one hit points", {"talent": "fly", "amount": 21}),
        ("toaster that spits crumbs, with 1,000 hearts", {"talent": "spits crumbs", "amount": 1000}),
        ("blob with ten eyes", {"amount": None, "looks": ("blob", "ten", "eyes")}),
        ("monster that's a washing machine", {"thing": "washing machine"}),
        ("lolly that heals four hearts", {"talent": "heals four hearts", "amount": 4}),
        ("rainbow wand at heels", {"thing": "rainbow wand", "talent": "heels"}),
        ("giant", {"plain_thing": "giant", "size": "big"}),
    ],
)
def test_one_breath(words, parts):
    assert {part: getattr(described(words), part) for part in parts} == parts


@pytest.mark.parametrize(
    ("read", "answer", "meant"),
    [
        (name_in, "um, he's called the sock monster.", "Sock Monster"),
        (name_in, "king of the socks", "King of the Socks"),
        (name_in, "I think that we should all go and have some tea", None),
        (name_in, "@?!", None),
        (size_in, "really really BIG!", "big"),
        (size_in, "not big, teeny", "small"),
        (size_in, "purple", None),
        (trait_in, "She's afraid of the hoover!", "the hoover"),
        (trait_in, "it doesn't like baths", "baths"),
        (trait_in, "He isn't scared of anything", ""),
        (amount_in, "a gazillion hearts", COUNTLESS),
        (amount_in, "minus three hearts", 0),
    ],
)
def test_answers(read, answer, meant):
    assert read(answer) == meant


def test_a_stem_with_a_dot_is_a_whole_word():
    assert (sort_of("talents", "being hot"), sort_of("talents", "hotels")) == ("fiery", None)


@pytest.mark.parametrize(
    ("name", "thing", "has_the"),
    [
        ("Stinky Pete", "", False),
        ("Sock Monster", "", True),
        ("Jelly Blob", "jelly blobs", True),
        ("Big Bob", "troll", False),
    ],
)
def test_a_proper_name_takes_no_article(name, thing, has_the):
    assert takes_the(name, thing) == has_the
