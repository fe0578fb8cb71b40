"""The computer's one scale of strength: levels 1 to 20, and then Master."""

from boardgames.ai import Master
from boardgames.ai.ladder import LEVELS, own_named_level
from boardgames.ai.players.levels import Easy, Hard, Medium, NumberedLevel
from boardgames.core.game import AnyGame
from boardgames.plugins import Registry
from boardgames.session.matching import level_in
from boardgames.session.setup import Seat, level_seat

MASTER_LEVEL = LEVELS[-1] + 1
SCALE = range(LEVELS[0], MASTER_LEVEL + 1)
NAMED = {kind.number: kind for kind in (Easy, Medium, Hard)} | {MASTER_LEVEL: Master}
STEP = 2
"""How many levels away a gentler or a stronger opponent is."""


def seat_at(registry: Registry, game: AnyGame, level: int) -> Seat:
    """A game's own Easy, Medium and Hard take the places of the levels that have those names."""
    has_levels = registry.player_class(NumberedLevel.id) is NumberedLevel
    if not has_levels:  # A plugin has taken their id.
        level = min(NAMED, key=lambda named: abs(named - level))
    if not (kind := NAMED.get(level)):
        return level_seat(level)
    if level == MASTER_LEVEL or own_named_level(game, kind.id) or not has_levels:
        return Seat(kind.title, kind.id)
    return level_seat(level, kind.title)


def level_of_spec(spec: str) -> int | None:
    """Where a player is on the scale, if it is."""
    return next((level for level, kind in NAMED.items() if kind.id == spec), None) or level_in(spec)


def neighbours(level: int) -> tuple[int | None, int | None]:
    """A gentler level and a stronger one, where the scale has them."""
    gentler, stronger = max(level - STEP, SCALE[0]), min(level + STEP, SCALE[-1])
    return gentler if gentler < level else None, stronger if stronger > level else None
