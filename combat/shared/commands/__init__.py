"""Commands that work the same way in every game."""

from combat.core.command import Command
from combat.shared.commands import fights, grown_up, items, party, queries

COMMANDS: dict[str, type[Command]] = {
    "start_fight": fights.StartFight,
    "escape": fights.Escape,
    "return_to_fight": fights.ReturnToFight,
    "rest": fights.Rest,
    "new_sitting": fights.NewSitting,
    "carry_on": fights.CarryOn,
    "roll_dice": fights.RollDice,
    "give_item": items.GiveItem,
    "find_item": items.FindItem,
    "appear": grown_up.Appear,
    "heal": grown_up.Heal,
    "heal_party": grown_up.HealParty,
    "hurt": grown_up.Hurt,
    "set_health": grown_up.SetHealth,
    "leave": grown_up.Leave,
    "set_dice": grown_up.SetDice,
    "set_monster_turns": grown_up.SetMonsterTurns,
    "set_companions": grown_up.SetCompanions,
    "add_hero": party.AddHero,
    "remove_hero": party.RemoveHero,
    "rename": party.Rename,
    "assign_player": party.AssignPlayer,
    "set_pronouns": party.SetPronouns,
    "add_spellings": party.AddSpellings,
    "whose_turn": queries.WhoseTurn,
    "status": queries.Status,
    "inventory": queries.Inventory,
    "who_is_left": queries.WhoIsLeft,
    "list_encounters": queries.ListEncounters,
    "is_fair": queries.IsFair,
}
