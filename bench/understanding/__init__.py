"""How well Talebox understands people who have not read its manual."""
