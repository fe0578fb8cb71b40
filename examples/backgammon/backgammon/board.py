"""The board, as White sees it. A point's id is White's number for it."""

from functools import cache

from backgammon.messages import tr
from backgammon.rules import BAR, OFF, State, next_hops, pips
from boardgames import Layout, Piece, Place, Side, View, die

SIDES = (Side(tr("White"), "#f6efe0"), Side(tr("Black"), "#34323e"))
FRAME, FELT, TRIANGLES = "#6b4226", "#3d8264", ("#e4cf9f", "#b5483a")
PITCH, LENGTH, HEIGHT = 104, 490, 1_160
HALF, BAR_WIDTH = 6 * PITCH, 116
BAR_X, TRAY_X = HALF + BAR_WIDTH / 2, 2 * HALF + BAR_WIDTH + 88
MAN = tuple(Piece(side, "OX"[side], size=114) for side in (0, 1))
DICE = tuple(f"die {number}" for number in range(1, 5))


def _point(number: int) -> Place:
    is_low = number <= 12
    column = 12 - number if is_low else number - 13
    x = (column + 0.5) * PITCH + BAR_WIDTH * (column >= 6)
    y = HEIGHT - LENGTH / 2 if is_low else LENGTH / 2
    color, other = TRIANGLES[number % 2], str(BAR - number)
    return Place(
        x, y, "triangle", PITCH, LENGTH, color, stack="up" if is_low else "down", second_name=other
    )


def _die_place(index: int) -> Place:
    x = 1.5 * HALF + BAR_WIDTH + 124 * (index - 1.5)
    return Place(x, HEIGHT / 2, "die", 110, label="", name=tr("die {number}", number=index + 1))


def _felt(left: float) -> str:
    field = f'x="{left}" width="{HALF}"'
    return (
        f'<rect {field} height="{HEIGHT}" fill="none" stroke="#000" stroke-opacity="0.4" '
        f'stroke-width="10"/><rect {field} height="{HEIGHT}" fill="{FELT}"/>'
    )


LOW, HIGH = HEIGHT - LENGTH / 2, LENGTH / 2
BOARD = Layout(
    {
        **{str(number): _point(number) for number in range(1, BAR)},
        "White's bar": Place(
            BAR_X, HIGH, "crossing", PITCH, LENGTH, label="", name=tr("White's bar"), stack="up"
        ),
        "Black's bar": Place(
            BAR_X, LOW, "crossing", PITCH, LENGTH, label="", name=tr("Black's bar"), stack="down"
        ),
        "White's tray": Place(
            TRAY_X, LOW, "pit", 108, LENGTH, label="", name=tr("White's tray"), stack="up"
        ),
        "Black's tray": Place(
            TRAY_X, HIGH, "pit", 108, LENGTH, label="", name=tr("Black's tray"), stack="down"
        ),
        **{name: _die_place(index) for index, name in enumerate(DICE)},
    },
    background=_felt(0) + _felt(HALF + BAR_WIDTH),
    color=FRAME,
    box=(-36, -64, TRAY_X + 124, HEIGHT + 128),
    flips=True,
)
PLACES = (
    ("White's tray", *map(str, range(1, BAR)), "White's bar"),
    ("Black's tray", *map(str, range(BAR - 1, OFF, -1)), "Black's bar"),
)
"""For each side, by its own numbers."""


@cache  # Training reads millions of views.
def _counter(count: int) -> str:
    return tr.plural("{count} pip", "{count} pips", count)


def view_of(state: State) -> View:
    pieces = {
        PLACES[side][point]: MAN[side].times(count)
        for side in (0, 1)
        for point, count in enumerate(state.men_of(side))
        if count
    }
    is_double = len(set(state.dice)) == 1
    unused, color = list(state.unused), SIDES[state.turn].color
    for name, face in zip(
        DICE if is_double else DICE[1:], state.dice * (1 + is_double), strict=False
    ):
        pieces[name] = die(face, color, 110, used=face not in unused)
        if face in unused:
            unused.remove(face)
    white, black = (_counter(pips(state.men_of(side))) for side in (0, 1))
    is_stuck = state.dice and not state.began and not next_hops(state)
    warning = tr("No man can move with this roll") if is_stuck else ""
    return View(BOARD, pieces, counters=(white, black), warning=warning)
