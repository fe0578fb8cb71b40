"""The proportions and the colours of each style of board."""

from boardgames.core.view import Grid

HOLE_RADIUS = 40

_COLORS = {
    "lined": ("#22345f", "#3d5590"),
    "chequered": ("#efdfc2", "#bb8d66"),
    "holes": ("#3672ee", "#1e49b6"),
}


def colors(grid: Grid) -> tuple[str, str]:
    return grid.colors or _COLORS[grid.style]


def margins(grid: Grid, labelled: bool) -> tuple[float, float, float]:
    """In cells: the frame around the cells, the extra frame beneath them, and the lane above."""
    lane = float(grid.falls and labelled)
    if grid.style == "chequered":
        return 0.0, 0.0, lane
    labels = labelled and bool(grid.row_label(0) or grid.column_label(0))
    longest = max(grid.rows, grid.columns)
    if grid.style == "holes":
        return 0.16, max(0.3, longest / 30) * labels, lane
    return longest * (0.048 if labels else 0.03), 0.0, lane


def extent(grid: Grid, labelled: bool = True) -> tuple[float, float]:
    """The width and height of all that is drawn, in cells."""
    frame, foot, lane = margins(grid, labelled)
    return grid.columns + 2 * frame, grid.rows + 2 * frame + foot + lane
