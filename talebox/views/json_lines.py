"""One JSON object a line on standard output, for scripts."""

import json
from collections.abc import Mapping
from typing import Any

from combat.core.state import State
from talebox.adventures.view import script_keys
from talebox.conversation.session import Session
from talebox.reply import Reply, command_of


def print_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)


def fighters_of(state: State[Any, Any]) -> list[dict[str, Any]]:
    keys = ("name", "side", "health", "max_health", "in_play")
    return [{key: getattr(fighter, key) for key in keys} for fighter in state.fighters]


class JsonView:
    def show(self, reply: Reply, session: Session) -> None:
        told = {
            "said": reply.said,
            "fighters": fighters_of(session.match.state),
            **script_keys(session.match.story),
        }
        if reply.heard is None:
            print_json(told)
        else:
            command = None if reply.outcome == "ignored" else command_of(reply.order)
            print_json({"heard": reply.heard, "outcome": reply.outcome, "command": command, **told})
