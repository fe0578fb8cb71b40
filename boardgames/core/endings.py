"""The reasons for ending a game that do not come from its rules."""

from boardgames.core.phrase import Template

RESIGNATION = Template("resignation", "resignation")
AGREEMENT = Template("agreement", "by agreement")
TIMEOUT_DRAW = Template("timeout-draw", "{side} ran out of time, but {other} cannot win")
TIMEOUT = Template("timeout", "{side} ran out of time")
FORFEIT = Template("forfeit", "forfeit: {cause}")
PLY_LIMIT = Template("ply-limit", "{plies:,} plies were played")
