"""Words that the box does not say at each level, even when a child said them first."""

import re

from combat.core.table import Level

_NEVER = r"""
    kill\w* | die[sd] | dying | (him|her|it|them|you|to|will|and|they|all)\ die | dead\w* | death\w*
    | blood\w* | bleed\w* | slay\w* | slain | slaughter\w* | murder\w* | corpse\w* | gore | gory | guts
    | behead\w* | decapitat\w* | sever(s|ed)? | maim\w* | tortur\w* | strangl\w* | chok(e|es|ed|ing)
    | drown\w* | throat\w* | goug\w*
    | (chop|cut|rip|slic|tear|pull|bit|blow|hack)\w*\ (\S+\ ){0,3}(head|arm|leg|hand|eye)s? | stupid
    | idiot\w* | moron\w* | \w*fuck\w* | \w*shit\w* | bitch\w* | bastard\w* | cunt\w* | piss\w*
    | crap\w* | damn\w* | arse\w* | ass(es|holes?)? | dicks? | wank\w* | twat\w* | bollock\w* | sex\w*"""
_NOT_FOR_LITTLE_ONES = r"""
    stab(s|bed|bing)? | slash\w* | scream\w* | terri(f|bl)\w* | terror\w* | pain(s|ful)? | agony
    | evil | horr\w+ | nightmare\w* | doom\w* | snarl\w* | shriek\w* | savage\w* | crush\w* | destroy\w*
    | hate\w* | guns? | (on\ fire) | (set\w*\ fire) | burn(s|ing)?\ (him|her|them|it|the)"""


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({words})\b", re.IGNORECASE | re.VERBOSE)


_LITTLE = _any_of(f"{_NEVER}|{_NOT_FOR_LITTLE_ONES}")
_UNSUITABLE: dict[Level, re.Pattern[str]] = {"gentle": _LITTLE, "silly": _LITTLE, "brave": _any_of(_NEVER)}


def suits(words: str, level: Level) -> bool:
    return not _UNSUITABLE[level].search(words)
