"""SVG drawings of the pieces, on a square of 100 units."""

import re

from boardgames import Piece
from boardgames.core.phrase import tr
from boardgames.games.chess.board import PIECES


def _bar(half_width: float, top: float, height: float) -> str:
    """A rounded collar or foot, centred on the square."""
    size = f'width="{2 * half_width}" height="{height}" rx="{min(height / 2, 4)}"'
    return f'<rect x="{50 - half_width}" y="{top}" {size}/>'


def _circle(x: float, y: float, radius: float) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}"/>'


def _path(outline: str) -> str:
    return f'<path d="{outline}"/>'


# For each piece: its solid parts from back to front, and the lines engraved on them.
_DRAWINGS = {
    "P": (
        _path("M43 50C43 62 39 71 32 79H68C61 71 57 62 57 50Z")
        + _circle(50, 33, 12.5)
        + _bar(14, 44, 7.5)
        + _bar(23, 77, 11),
        "",
    ),
    "R": (
        _path("M36 39C36 54 35 66 31 78H69C65 66 64 54 64 39Z")
        + _path("M27 17H38V25H44.5V17H55.5V25H62V17H73V33L65 41H35L27 33Z")
        + _bar(27, 77, 11),
        "M35 33H65M38 70H62",
    ),
    "N": (
        _path(
            "M31 78C31 65 43 60 48 47C44 50 40 51 36 52.5C33 54 32 59 27.5 59C22 59 16 55 16 50"
            "C16 46 23 39 27 31C29 27 32 24 36 22L36.5 10.5L46 18.5C65 17 78 34 75.5 60"
            "C75 66 73.5 72 72 78Z"
        )
        + _bar(27, 77, 11),
        "M34.5 34.5L37.5 32.5M22.5 50L23 49.4M53 26.5C64 30 69.5 44 66 68",
    ),
    "B": (
        _path("M42 64C41 70 38 75 32 79H68C62 75 59 70 58 64Z")
        + _path(
            "M50 19C60 27 68 36 68 46C68 53 64 58 60 61H40C36 58 32 53 32 46C32 36 40 27 50 19Z"
        )
        + _circle(50, 15, 5)
        + _bar(16, 59, 7.5)
        + _bar(25, 77, 11),
        "M56.5 34L48 47",
    ),
    "Q": (
        _path("M30 70L16 31L33 50L32 21L44 47L50 17L56 47L68 21L67 50L84 31L70 70L73 79H27Z")
        + "".join(
            _circle(x, y, 4.8) for x, y in ((15, 29), (31.5, 19), (50, 14.5), (68.5, 19), (85, 29))
        )
        + _bar(29, 77, 11),
        "M35 68.5Q50 64.5 65 68.5",
    ),
    "K": (
        _path("M46.5 7H53.5V13.5H60V20.5H53.5V32H46.5V20.5H40V13.5H46.5Z")
        + _path(
            "M30 70C28 62 16 57 16 46C16 38 22 34 29 34C38 34 45 40 50 47C55 40 62 34 71 34"
            "C78 34 84 38 84 46C84 57 72 62 70 70L73 79H27Z"
        )
        + _path(
            "M50 28C55 28 58.5 32 58.5 37C58.5 44 53 51 50 59"
            "C47 51 41.5 44 41.5 37C41.5 32 45 28 50 28Z"
        )
        + _bar(29, 77, 11),
        "M35 68.5Q50 64.5 65 68.5",
    ),
}

# For each side: the two ends of its gradient, its outline, and its engraved lines.
_COLORS = (
    ("#ffffff", "#dfd8c8", "#232838", "#232838"),
    ("#4d556b", "#1e2230", "#0c0e16", "#c3cbdd"),
)
_SYMBOLS = dict(zip("PNBRQK", "♟♞♝♜♛♚", strict=True))
_NAMES = {
    "P": tr("White pawn"),
    "N": tr("White knight"),
    "B": tr("White bishop"),
    "R": tr("White rook"),
    "Q": tr("White queen"),
    "K": tr("White king"),
    "p": tr("Black pawn"),
    "n": tr("Black knight"),
    "b": tr("Black bishop"),
    "r": tr("Black rook"),
    "q": tr("Black queen"),
    "k": tr("Black king"),
}


def _draw(kind: str, side: int) -> str:
    solids, lines = _DRAWINGS[kind]
    lit, shaded, outline, engraving = _COLORS[side]
    return (
        '<defs><linearGradient id="finish" gradientUnits="userSpaceOnUse" '
        'x1="34" y1="30" x2="78" y2="58">'
        f'<stop offset="0" stop-color="{lit}"/><stop offset="1" stop-color="{shaded}"/>'
        "</linearGradient></defs>"
        '<ellipse cx="50" cy="88.5" rx="30" ry="4" fill="#000" opacity="0.16"/>'
        '<g stroke-linejoin="round" stroke-linecap="round">'
        f'<g fill="url(#finish)" stroke="{outline}" stroke-width="3">{solids}</g>'
        f'<path d="{lines}" fill="none" stroke="{engraving}" stroke-width="2.8"/></g>'
    )


FIGURES = {
    letter: Piece(
        side, letter, _draw(letter.upper(), side), _SYMBOLS[letter.upper()], name=_NAMES[letter]
    )
    for side, letters in enumerate(PIECES)
    for letter in letters
}

_SILHOUETTES = {kind: _DRAWINGS[kind][0] for kind in "NBRQ"} | {
    # At the size of a letter, only a large cross tells the king from the queen.
    "K": _path("M44 6H56V18H69V30H56V48H44V30H31V18H44Z")
    + _path("M36 78C36 68 27 64 27 55C27 44 73 44 73 55C73 64 64 68 64 78Z")
    + _bar(27, 77, 11)
}
FIGURINES = {
    _SYMBOLS[kind]: f'<g fill="currentColor">{shape}</g>' for kind, shape in _SILHOUETTES.items()
}
_LETTER_IN_A_MOVE = re.compile(
    r"(?<![A-Za-z0-9/])[NBRQK](?=[a-h]?[1-8]?x?[a-h][1-8](?![A-Za-z0-9/]))|(?<=[a-h][18]=)[NBRQ]"
)


def with_figurines(text: str) -> str:
    return _LETTER_IN_A_MOVE.sub(lambda letter: _SYMBOLS[letter[0]], text)
