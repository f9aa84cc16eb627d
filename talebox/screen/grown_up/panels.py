"""What the grown-up's page offers, and where. Each game gets those of its actions that are listed here."""

from talebox.screen.grown_up.forms import Ask, Offer

MOVE_LABELS = {"break_darkness": "Hug", "help_friend": "Help", "skip": "Skip the go"}
NOT_MOVES = frozenset({"spend_go", "spend_hope", "check", "skill_check", "learn_ability"})
MONSTERS_MOVES = frozenset({"summon", "special"})

_DIFFICULTY = Ask("difficulty", "How hard")


def _switch(action: str, label: str, slot: str, **labels: str) -> Offer:
    return Offer(action, label, (Ask(slot, label, labels=labels),), is_switch=True)


PANELS: dict[str, tuple[Offer, ...]] = {
    "Fights and monsters": (
        Offer("start_fight", "Start", (Ask("encounter", "Fight", "encounters", blank=""),)),
        Offer(
            "appear",
            "Add monsters",
            (
                Ask("creature", "Monster", "monsters"),
                Ask("count", "How many", blank="1"),
                Ask("row", "Row", blank="Front"),
            ),
        ),
        Offer("is_fair", "Is it fair?"),
        Offer("escape", "Run away"),
    ),
    "Checks and rests": (
        Offer(
            "check",
            "Roll a check",
            (Ask("actor", "Hero", "heroes"), Ask("attribute", "With"), Ask("stat", "With"), _DIFFICULTY),
        ),
        Offer(
            "skill_check",
            "Roll a check",
            (Ask("actor", "Hero", "heroes"), Ask("skill", "Skill"), Ask("difficulty", "Number to beat")),
        ),
        Offer("snack_break", "Snack break"),
        Offer("story_rest", "Story rest"),
        Offer("heal_party", "Heal everybody"),
    ),
    "Party": (
        Offer("play_party", "Play this party", (Ask("id", "Party", "parties", blank=""),)),
        Offer(
            "add_hero", "Add hero", (Ask("name", "New hero"), Ask("like", "Like", "kinds", blank="Nobody"))
        ),
        Offer("new_game", "Set up a new party"),
    ),
    "Settings": (
        _switch("set_level", "Story", "level"),
        _switch("set_dice", "Dice", "mode", box="The box rolls", table="We roll"),
        _switch("set_monster_turns", "Monsters", "mode", auto="The box plays", leader="I play"),
        _switch("set_companions", "Companions", "mode", auto="The box plays", players="We play"),
        _switch("set_sums", "Sums", "mode", by_level="By story", none="None", told="Told", asked="Asked"),
        _switch("set_sounds", "Sounds", "mode"),
        _switch("adjust", "Volume", "change", quieter="Quieter", louder="Louder"),
        _switch("adjust", "Pace", "change", slower="Slower", faster="Faster"),
        _switch("adjust", "Length", "change", shorter="Shorter", longer="Longer"),
        Offer("switch_game", "Switch", (Ask("game", "Game", "games"),)),
        Offer("pause", "Pause"),
        Offer("wake", "Wake up"),
    ),
}

EDITED = "@edited"
"""Stands for the fighter whose Edit was tapped, which the page puts in its place."""
_ON_THEM, _BY_THEM = {"target": EDITED}, {"actor": EDITED}

_FOR_ANYONE = (
    Offer("add_tokens", "Add condition", (Ask("token", "Condition"),), _ON_THEM),
    Offer("clear_tokens", "End condition", (Ask("token", "Condition"),), _ON_THEM),
    Offer("set_condition", "Add condition", (Ask("condition", "Condition"),), _ON_THEM),
    Offer("end_condition", "End condition", (Ask("condition", "Condition"),), _ON_THEM),
)
FOR_A_HERO = (
    Offer("use_item", "Use", (Ask("item", "Use", "@carried"), Ask("target", "On", "fighters")), _BY_THEM),
    Offer("give_item", "Give", (Ask("item", "Give", "@carried"), Ask("target", "To", "heroes")), _BY_THEM),
    Offer("find_item", "Add item", (Ask("item", "New item", "items"),), _ON_THEM),
    *_FOR_ANYONE,
    Offer("give_hope", "Give Hope", (), _ON_THEM),
    Offer("spend_hope", "Spend Hope", (), _BY_THEM),
    Offer("leave", "Send away", (), _ON_THEM),
    Offer("remove_hero", "Remove from the party", (), _ON_THEM),
)
FOR_A_MONSTER = (
    *_FOR_ANYONE,
    Offer("set_darkness", "Set Darkness", (Ask("amount", "Darkness"),), _ON_THEM),
    Offer("leave", "Send away", (), _ON_THEM),
)
