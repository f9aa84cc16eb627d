"""What the grown-up's page offers, and where. Each game gets those of its actions that are listed here."""

from talebox.screen.grown_up.forms import Ask, Offer

MOVE_LABELS = {"break_darkness": "Hug", "help_friend": "Help", "skip": "Skip the go"}
NOT_MOVES = frozenset({"spend_go", "spend_hope", "check", "skill_check", "learn_ability"})
MONSTERS_MOVES = frozenset({"summon", "special"})

_DIFFICULTY = Ask("difficulty", "How hard")
_INVENTION = Ask("invention", "Invention", "inventions", blank="")


def _traits(blank: str) -> tuple[Ask, ...]:
    words = {"talent": "What it does", "fear": "Afraid of", "noise": "Its noise"}
    return (
        Ask("size", "Size", labels={"small": "Small", "medium": "Medium", "big": "Big"}, blank=blank),
        Ask("health", "Health", blank=blank),
        *(Ask(slot, label, blank=blank) for slot, label in words.items()),
    )


def _switch(action: str, label: str, slot: str, **labels: str) -> Offer:
    return Offer(action, label, (Ask(slot, label, labels=labels),), is_switch=True)


PANELS: dict[str, tuple[Offer, ...]] = {
    "Adventures": (
        Offer("start_adventure", "Begin", (Ask("adventure", "Adventure", "adventures", blank=""),)),
        Offer("make_adventure", "Make a new one up"),
        Offer("search", "Search here", only_in="adventure"),
        Offer("leave_adventure", "Put it aside", only_in="adventure"),
    ),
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
        Offer("make_fight", "Make a fight up", (_DIFFICULTY,)),
        Offer("is_fair", "Is it fair?", only_in="fight"),
        Offer("escape", "Run away", only_in="fight"),
    ),
    "Our own monsters": (
        Offer(
            "invent_monster",
            "Make and keep it",
            (Ask("name", "Its name", blank=""), *_traits("Any")),
            {"asks": 0},
        ),
        Offer(
            "change_invention",
            "Change it",
            (_INVENTION, Ask("name", "New name", blank="The same"), *_traits("The same")),
        ),
        Offer("forget_invention", "Forget it", (_INVENTION,)),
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
    "Looking after them": (
        _switch("set_difficulty", "This fight", "change"),
        Offer("reroll", "Roll again"),
        Offer("make_it_hit", "Make it a hit"),
        Offer("never_use", "Never use it", (Ask("name", "Too scary", blank=""),)),
        Offer("use_again", "Allow it again", (Ask("name", "Never used", "never_used", blank=""),)),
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
    Offer(
        "set_condition", "Add condition", (Ask("condition", "Condition"), Ask("rounds", "Rounds")), _ON_THEM
    ),
    Offer("end_condition", "End condition", (Ask("condition", "Ends", blank="All of them"),), _ON_THEM),
)
FOR_A_HERO = (
    Offer("use_item", "Use", (Ask("item", "Use", "@carried"), Ask("target", "On", "fighters")), _BY_THEM),
    Offer("give_item", "Give", (Ask("item", "Give", "@carried"), Ask("target", "To", "heroes")), _BY_THEM),
    Offer("find_item", "Add item", (Ask("item", "New item", "items"),), _ON_THEM),
    *_FOR_ANYONE,
    Offer("give_hope", "Give Hope", (), _ON_THEM),
    Offer("spend_hope", "Spend Hope", (), _BY_THEM),
    Offer("quiet_help", "Quiet help", (Ask("mode", "Quiet help"),), _ON_THEM, is_switch=True),
    Offer("spare", "Not attacked", (Ask("mode", "Not attacked"),), _ON_THEM, is_switch=True),
    Offer("away", "Away for now", (), _ON_THEM),
    Offer("back", "Back again", (), _ON_THEM),
    Offer("remove_hero", "Remove from the party", (), _ON_THEM),
)
FOR_A_MONSTER = (
    *_FOR_ANYONE,
    Offer("set_darkness", "Set Darkness", (Ask("amount", "Darkness"),), _ON_THEM),
    Offer("leave", "Send away", (), _ON_THEM),
)
