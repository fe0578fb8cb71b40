"""The reasons for ending a game that do not come from its rules."""

from boardgames.core.template import Template

RESIGNATION = Template("resignation", "resignation", formerly="resignation")
AGREEMENT = Template("agreement", "by agreement", formerly="by agreement")
TIMEOUT_DRAW = Template(
    "timeout-draw",
    "{side} ran out of time, but {other} cannot win",
    formerly="(?P<side>.+) ran out of time, but (?P<other>.+) cannot win",
)
TIMEOUT = Template("timeout", "{side} ran out of time", formerly="(?P<side>.+) ran out of time")
FORFEIT = Template("forfeit", "forfeit: {cause}", formerly="(?s)forfeit: (?P<cause>.+)")
PLY_LIMIT = Template("ply-limit", "{plies:,} plies were played", formerly=".+ plies were played")
