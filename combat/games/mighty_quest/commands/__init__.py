"""Mighty Quest's commands, by action."""

from combat.core.command import Command
from combat.games.mighty_quest.commands import actions, feats, gear, rescues, sides

COMMANDS: dict[str, type[Command]] = {
    "attack": actions.Attack,
    "skip": actions.Skip,
    "heal_friend": actions.HealFriend,
    "summon": actions.Summon,
    "try_something": feats.TrySomething,
    "check": feats.Check,
    "make_plan": feats.MakePlan,
    "plan_works": feats.PlanWorks,
    "tell_stats": feats.TellStats,
    "use_item": gear.UseItem,
    "give_item": gear.GiveItem,
    "initiative": sides.Initiative,
    "end_turn": sides.EndTurn,
    "play_monsters": sides.PlayMonsters,
    "escape": sides.Escape,
    "return_to_fight": sides.ReturnToFight,
    "rescue_with_healer": rescues.RescueWithHealer,
    "rescue_with_ring": rescues.RescueWithRing,
    "call_monsters_away": rescues.CallMonstersAway,
    "add_tokens": rescues.AddTokens,
    "clear_tokens": rescues.ClearTokens,
}
