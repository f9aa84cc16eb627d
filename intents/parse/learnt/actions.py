"""What the learnt reading must know about the actions that it was taught."""


def _set(actions: str) -> frozenset[str]:
    return frozenset(actions.split())


IDEA = "try_something"
BLOWS = _set("attack charge reckless_charge swoop spell cantrip special")
KINDNESSES = _set("break_darkness charm")
AT_A_FOE = BLOWS | KINDNESSES
STUNTS = _set("try_something hero_move make_plan")
"""These may be aimed at a foe, and need not be."""
FLOURISHES = _set("try_something move quick_action check skill_check hide take_off")
"""Beside a blow these are only how it is struck: "I run up and hit him"."""
MOVES = (
    AT_A_FOE
    | STUNTS
    | FLOURISHES
    | _set("use_item give_item heal_friend help_friend defend skip land break_free team_combo use_ability")
    | _set("use_power summon work_magic escape spend_hope")
)
RULINGS = _set("heal heal_party hurt set_health leave appear join_party find_item start_fight rest")

ALIKE = (
    _set("attack charge reckless_charge swoop"),
    _set("spell cantrip work_magic"),
    KINDNESSES,
    _set("try_something check skill_check make_plan move quick_action hide"),
    _set("heal heal_friend"),
    _set("status tell_stats read_sheet show_stat"),
    _set("whose_turn turn_order show_order"),
    _set("help tip suggest hint what_next"),
    _set("who_is_left who_is_hurt"),
    _set("rest story_rest snack_break heal_party"),
    _set("undo cancel"),
    _set("stop pause"),
)
"""To take one of these for another does little harm, so they vouch for each other."""

_WAYS_TO_STAND_IN = {
    "attack": "charge reckless_charge swoop spell cantrip special",
    "charge": "reckless_charge",
    IDEA: """break_darkness charm hide move defend take_off quick_action check skill_check work_magic
        make_plan hero_move help_friend break_free team_combo use_ability use_power search""",
    "heal": "heal_friend",
    "heal_friend": "help_friend",
    "status": "tell_stats read_sheet show_stat",
    "inventory": "read_sheet",
    "whose_turn": "turn_order show_order",
    "who_is_left": "who_is_hurt can_reach",
    "rest": "snack_break story_rest",
    "tip": "suggest hint what_next",
    "help": "explain",
    "initiative": "roll_initiative roll_speed",
    "roll_initiative": "initiative roll_speed",
    "roll_speed": "initiative roll_initiative",
    "add_tokens": "set_condition",
    "set_condition": "add_tokens",
    "leave": "call_monsters_away",
}


def stand_ins(action: str) -> list[str]:
    """What is done instead in a game that lacks the action, or when the sentence lacks one of its slots."""
    return [other for other, actions in _WAYS_TO_STAND_IN.items() if action in actions.split()]


def alike(action: str) -> frozenset[str]:
    return next((group for group in ALIKE if action in group), frozenset({action}))
