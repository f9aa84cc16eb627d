import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intents.decide.text import understand
from intents.meaning import Context
from intents.parse.guard import guard_of
from tests.intents.tables import grammar_with, outcome
from voice.phonetics import sound_likeness


@pytest.mark.parametrize(
    "text",
    [
        "the night attacks the gobbling",
        "teh knigt atacks teh goblin",
        "THE KNIGHT ATTACKS THE GOBLIN!!!",
        "knight attack goblin",
        "the knight's turn, he attacks the hurt goblin",
        "let's have the knight get the goblin",
        "the knight a tax the goblins",
        "um, okay, the knight, uh, just bravely attacks the the goblin now, please",
        "the knight attacks that big nasty goblin with all his might",
        "the knight attacks the goblin with a frying pan",
        "the knight attacks the goblin because he is mean",
        "the knight attacks the goblin. Take that!",
        "this is fun, the knight attacks the goblin",
        "look mum the knight attacks the goblin",
        "Is it my turn? The knight attacks the goblin.",
        "the knight\u2019s going to attack the goblin \N{GRINNING FACE}",
    ],
)
def test_one_attack_said_many_ways(text):
    assert outcome(text) == "act attack Knight Goblin"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(
            (name, name)
            for name in ("Will", "Hope", "Max", "Die", "Um", "Now", "Stop", "It", "Monster", "Nobody")
        ),
        *(
            (name, name)
            for name in ("The Rock", "<script>", "R2-D2", "O'Brien", "Agent 007", "기사", "\N{DRAGON}")
        ),
        ("The Rock", "rock"),
        ("R2-D2", "r2d2"),
        ("O'Brien", "O\u2019Brien"),
        ("O'Brien", "obrien"),
        ("Zoë", "ZOE"),
        ("Zoë", "Zoe\u0308"),
        ("Salt & Pepper", "salt and pepper"),
        ("Søren", "soren"),
        ("Mary-Jane", "mary jane"),
        ("Sock Monster", "the sockmonster"),
        ("Buzz Thistlewick", "buzz"),
        ("Big Bob", "big bob"),
    ],
)
def test_any_name_can_attack_and_be_attacked(name, typed):
    grammar = grammar_with(name)
    assert outcome(f"{typed} attacks the orc", grammar) == f"act attack {name} Orc"
    assert outcome(f"the orc attacks {typed}", grammar) == f"act attack Orc {name}"


def test_an_exact_name_wins_over_any_likeness():
    grammar = grammar_with("Night", "Ork", "Zoe", "Zoë")
    assert outcome("night attacks ork", grammar) == "act attack Night Ork"
    assert outcome("knight attacks orc", grammar) == "act attack Knight Orc"
    assert outcome("Zoë attacks Zoe", grammar) == "act attack Zoë Zoe"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Karra attacks the orc", "ask attack Cara Orc / attack Kara Orc"),
        (
            "the knight drinks a potion",
            "ask use_item Knight Healing Potion / use_item Knight Potion of Speed",
        ),
        ("the knight attacks the lizard", "ask attack Knight Wizard"),
        ("the ranger shouts the orc", "ask attack Ranger Orc"),
        ("this is fun the knight attacks the orc", "ask attack Knight Orc"),
        (
            "the knight attacks the orc and the ranger attacks the goblin",
            "ask attack Knight Orc / attack Ranger Goblin",
        ),
        ("use the healing potion on the plumber", "ask use_item Healing Potion"),
    ],
)
def test_doubt_is_a_question(text, wanted):
    assert outcome(text, grammar_with("Cara", "Kara", "Wizard")) == wanted


def test_the_likelier_reading_is_offered_first():
    likely = frozenset({("actor", "Kara")})
    asked = outcome("Karra attacks the orc", grammar_with("Cara", "Kara"), likely=likely)
    assert asked == "ask attack Kara Orc / attack Cara Orc"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("the knight attacks the dragon", "attack Knight ?dragon"),
        ("the knight attacks Kimberly with his sword", "attack Knight ?kimberly"),
        ("the knight attacks goblin three", "attack Knight ?goblin three"),
        ("the knight attacks Goblin 12", "attack Knight ?goblin twelve"),
        ("the knight attacks the third goblin", "attack Knight ?third goblin"),
        ("the knight attacks the goblin king", "attack Knight ?goblin king"),
        ("the knight attacks the evil faery", "attack Knight ?evil faery"),
        ("the knight attacks the troll", "attack Knight ?troll"),
        ("attack the dragon", "attack ?dragon"),
        ("I hit the troll", "attack @me ?troll"),
        ("the dragon attacks the orc", "attack ?dragon Orc"),
        ("Dragon, attack the orc", "attack ?dragon Orc"),
        ("the knight uses the healing potion on the plumber", "use_item Knight Healing Potion ?plumber"),
    ],
)
def test_a_stranger_is_never_somebody_else(text, wanted):
    assert outcome(text, grammar_with("Faery", "Trill")) == f"act {wanted}"


@pytest.mark.parametrize(
    "text",
    [
        "the knight doesnt attack the orc",
        "Don't... um... attack the goblin",
        "no, don't. Attack the goblin",
        "the knight almost attacks the orc",
        "will the knight attack the orc",
        "can I attack the orc",
        "the knight attacks the orc, right?",
        "Will attacks the orc?",
        "I hope the knight attacks the orc",
        "I'm scared the orc will attack the knight",
        "the knight attacked the orc",
        "the knight hit the orc last time",
        "yesterday, the knight hit the orc",
        "the goblin hit me",
        "I like it when the knight attacks the orc",
        "if you roll well, the knight hits the orc",
        "Mum said, the knight attacks the orc",
        "the knight attacks the orc, no wait",
        "the knight attacks the orc. Just kidding!",
        "the knight healed the ranger",
        "oh no, not the skeleton king",
        "don't undo that",
        "stop hitting your sister",
        "I hit the ball",
        "my brother eats the healing potion",
        "a heart attack",
        "let's go",
        "I can't",
        "shop",
        "Will, eat your healing potion",
        "pass the healing potion to me",
        "",
        "?!",
    ],
)
def test_talk_is_ignored(text):
    assert outcome(text, grammar_with("Will", "Hope"), flags=frozenset({"after_action"})) == "ignore"


@pytest.mark.parametrize(
    ("expects", "text", "wanted"),
    [
        ("numbers", "for", "act answer (4,)"),
        ("numbers", "won, to, three", "act answer (1, 2, 3)"),
        ("numbers", "I got an ate", "act answer (8,)"),
        ("numbers", "twenty one", "act answer (21,)"),
        ("numbers", "20 1", "act answer (20, 1)"),
        ("numbers", "twenty, one", "act answer (20, 1)"),
        ("numbers", "four?", "act answer (4,)"),
        ("numbers", "not four", "ignore"),
        ("numbers", "I have two cats", "ignore"),
        ("numbers", "yes", "ignore"),
        ("numbers", "the knight attacks the orc", "act attack Knight Orc"),
        ("number", "112", "act answer 112"),
        ("yes_no", "okay", "act answer yes"),
        ("yes_no", "yeah, no", "act answer no"),
        ("yes_no", "I don't know", "ignore"),
        ("yes_no", "no, Tommy, put that down", "ignore"),
        ("yes_no", "never mind", "act cancel"),
        ("fighter", "the gobbling", "act answer Goblin"),
        ("fighter", "goblin number two", "act answer Goblin 2"),
        ("fighter", "goblin to", "act answer Goblin 2"),
        ("fighter", "the troll", "act answer ?troll"),
        ("fighter", "not the orc", "ignore"),
        ("fighter", "the juice", "ignore"),
        ("effect", "just a story", "act answer story"),
        ("text", "I drop cheese on him!", "act answer I drop cheese on him"),
        ("text", "I hit him with a frying pan", "act answer I hit him with a frying pan"),
        ("text", "undo", "act undo"),
    ],
)
def test_answers(expects, text, wanted):
    assert outcome(text, expects=expects) == wanted


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("d20", "1d20"),
        ("2 d 6 + 3", "2d6+3"),
        ("two dee six minus one", "2d6-1"),
        ("a twenty sided die", "1d20"),
        ("100d100", "100d100"),
        ("a hundred and one dice", "101d6"),
        ("1000000d6", "1000000d6"),
        ("2d8+-3", "2d8-3"),
        ("1d20\u22122", "1d20-2"),
        ("1d20 \u2013 2", "1d20-2"),
        ("1d20+1d4", "1d20+1d4"),
        ("a d twenty plus one d four", "1d20+1d4"),
        ("a d twenty and a d four", "1d20+1d4"),
        ("2d6+3+1", "2d6+3+1"),
        ("2d6+3-1", "2d6+3-1"),
        ("four d six, drop the lowest", "4d6dl1"),
        ("four dice and keep the best three", "4d6kh3"),
        ("4d6kh3+2", "4d6kh3+2"),
        ("a d twenty with advantage", "2d20kh1"),
        ("a d twenty plus two with disadvantage", "2d20kl1+2"),
        ("percentile dice", "1d100"),
        ("d%", "1d100"),
        ("a hundred sided die", "1d100"),
        ("2d6 3", "2d6 3"),
        ("2d6*2", "2d6 2"),
        ("d20 2", "1d20 2"),
    ],
)
def test_dice(text, dice):
    assert outcome(f"roll {text}") == f"act roll_dice {dice}"


def test_flags_and_only_switch_entries_on_and_off():
    assert outcome("no, the ranger") == "ignore"
    assert outcome("who is the ranger", flags=frozenset({"naming"})) == "ignore"
    assert outcome("Will is the ranger", flags=frozenset({"naming"})) == "act assign_player Will Ranger"
    assert outcome("the knight attacks the orc", only=frozenset({"wake"})) == "ignore"
    assert outcome("wake up", only=frozenset({"wake"})) == "act wake"


@pytest.mark.parametrize(
    ("text", "verdict", "addressed", "magic"),
    [
        ("undo", "ignore", False, False),
        ("yes", "act", False, False),
        ("Narrator, undo", "act", True, False),
        ("hey narator, undo, if you please", "act", True, True),
        ("narrator if you please undo", "act", True, True),
        ("narrator, what's for dinner?", "ignore", True, False),
        ("narrator", "ignore", True, False),
    ],
)
def test_wake_word_and_magic_word(text, verdict, addressed, magic):
    grammar = grammar_with(wake_word="Narrator", magic_word="if you please")
    decision = understand(text, grammar, Context(expects="yes_no", needs_wake_word=True))
    assert (decision.verdict, decision.addressed, decision.magic) == (verdict, addressed, magic)


@pytest.mark.parametrize("text", ["what", "again", "help me", "go back"])
def test_everyday_phrases_count_only_typed_or_after_the_wake_word(text):
    grammar = grammar_with(wake_word="Narrator")
    assert understand(text, grammar, Context()).verdict == "act"
    assert understand(text, grammar, Context(), spoken=True).verdict == "ignore"
    assert understand(f"narrator {text}", grammar, Context(), spoken=True).verdict == "act"


@pytest.mark.parametrize(
    ("text", "command", "kinds"),
    [
        ("Don't attack the goblin.", "attack the goblin", ["negation"]),
        ("The knight attacked the orc?", "the knight attacks the orc", ["past", "question_mark"]),
        ("Can the night attack the orc", "the knight attack the orc", ["opener"]),
        ("Okay, what can I say?", "okay what can i say", []),
        ("Hope attacks the orc.", "hope attacks the orc", []),
        ("I don't like peas. My turn, the knight attacks.", "the knight attacks", []),
    ],
)
def test_the_guard_on_a_recognisers_free_text(text, command, kinds):
    assert [
        objection.kind for objection in guard_of(grammar_with().phrasebook).objections(text, command)
    ] == kinds


def test_one_word_that_only_sounds_like_a_command_is_ignored():
    assert understand("quite", grammar_with(), Context(), spoken=True).verdict == "ignore"


def test_sound_likeness():
    assert sound_likeness("Knight!", "nite") == sound_likeness("Goblin two", "gobblin two") == 1
    assert sound_likeness("goblin", "gobbling") > 0.8 > 0.5 > sound_likeness("goblin", "skeleton")
    assert sound_likeness("고블린", "고블링") > 0.8 > 0.5 > sound_likeness("고블린", "마법사")


PIECES = "the knight attacks orc goblin 2 two um not narrator roll d 6 + - , . ? ' a hundred is 기사 1st"
TEXTS = st.text(max_size=60) | st.lists(st.sampled_from(PIECES.split()), max_size=12).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(TEXTS, st.sampled_from([None, "numbers", "fighter", "dice", "text", "no such list"]))
def test_any_text_gives_a_decision(text, expects):
    context = Context(expects=expects, flags=frozenset({"naming"}))
    decision = understand(text, grammar_with(wake_word="Narrator"), context)
    assert len(decision.intents) in {"act": (1,), "ask": (1, 2), "ignore": (0,)}[decision.verdict]


@pytest.mark.parametrize("piece", ["ok ", "the knight ", "111 ", "a", "I, ", "9"])
def test_a_long_line_of_nonsense_is_ignored(piece):
    assert outcome(piece * (1000 // len(piece)), flags=frozenset({"naming"})) == "ignore"
