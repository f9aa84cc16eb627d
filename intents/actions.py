"""What reading a sentence must know about the packaged actions. A new game's need not be here."""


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
QUERIES = _set(
    """status tell_stats read_sheet show_stat list_powers describe_hero whose_turn turn_order who_goes_first
    who_is_left who_is_hurt inventory can_reach is_fair explain tip"""
)
COSTLY = _set(
    """undo escape quit pause new_game switch_game play_party remove_hero add_hero rename never_use
    set_pronouns set_players buy invent_monster invent_item invent_pet change_invention forget_invention
    forget_sentences away spare play_monsters set_full_health start_adventure make_adventure"""
)
"""To do one of these by mistake spoils more than a move."""
CORRECTIONS = _set("correct correct_roll")
SECOND_CHANCES = CORRECTIONS | _set("undo reroll make_it_hit")
ASIDES = CORRECTIONS | _set("wake tip help what_next suggest hint")
WHILE_SETTING_UP = _set(
    """assign_player switch_game set_level set_dice cancel undo repeat quit pause stop help explain suggest
    adjust tell_stats list_powers describe_hero new_game"""
)
"""Nothing else is read by its meaning while a party is being chosen."""
REASONS_FOR_AN_ANSWER = _set("quit pause escape scared skip wake stop rest last_round end_turn undo")
"""After a yes or a no these only explain it: "yes, we're all tired"."""
ALSO_CHAT = _set("stop repeat help what_next suggest which_die time_left set_looks tell_looks roll_dice why")
"""People say these to each other as often as to the box."""
APPEARANCES = _set("set_looks set_weapon")
"""Their words are as free as an idea's, so the phrase that fits is believed."""
STOOD_IN_FOR = _set("charge swoop spell break_darkness defend take_off help_friend")
"""Everyday deeds that only some games have a rule for. In the others they are a blow or an idea."""
FOR_SEVERAL = _set("heal hurt set_health find_item set_condition")
TRUER_THAN_AN_IDEA = _set("break_darkness hide defend")
"""Where a game has one of these, an idea that is partly like it is taken as it."""
ONLY_TELL = _set(
    "whose_turn who_is_left help explain is_fair list_encounters tell_stats read_sheet turn_order"
)

ALIKE = (
    _set("attack charge reckless_charge swoop"),
    _set("spell cantrip work_magic"),
    KINDNESSES,
    _set("try_something check skill_check make_plan move quick_action hide"),
    _set("heal heal_friend"),
    _set("status tell_stats read_sheet show_stat list_powers"),
    _set("whose_turn turn_order show_order who_goes_first"),
    _set("help tip suggest hint what_next"),
    _set("who_is_left who_is_hurt"),
    _set("rest story_rest snack_break heal_party"),
    _set("undo cancel"),
    _set("use_power use_ability hero_move"),
    _set("away box_plays"),
    _set("set_condition add_tokens"),
    _set("start_fight make_fight"),
    _set("stop pause"),
)
"""To take one of these for another does little harm, so they vouch for each other."""

_WAYS_TO_STAND_IN = {
    "charge": "reckless_charge",
    "attack": "charge reckless_charge swoop spell cantrip special team_combo",
    "use_power": "use_ability hero_move",
    IDEA: """break_darkness charm hide move defend take_off quick_action check skill_check work_magic
        make_plan hero_move help_friend break_free use_ability use_power search""",
    "use_item": "give_item",
    "describe_hero": "tell_stats read_sheet",
    "status": "tell_stats read_sheet show_stat",
    "start_fight": "make_fight",
    "roll_dice": "lack_die",
    "who_goes_first": "turn_order show_order",
    "whose_turn": "turn_order show_order who_goes_first",
    "who_is_left": "who_is_hurt can_reach tell_stats",
    "rest": "snack_break story_rest",
    "repeat": "what_next",
    "tip": "suggest hint what_next",
    "help": "explain which_die",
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
