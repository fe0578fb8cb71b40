"""Pieces as SVG elements, on a square of 100 units."""

from boardgames.core.colors import is_light, is_very_dark, mix
from boardgames.core.game import Side
from boardgames.core.view import Piece

# The sides differ by an emblem as well as by colour: a ring, and a four-pointed star.
EMBLEMS = (
    '<circle cx="50" cy="50" r="13" fill="none" stroke="{0}" stroke-width="6"/>',
    '<path d="M50 29Q54 46 71 50Q54 54 50 71Q46 54 29 50Q46 46 50 29Z" fill="{0}"/>',
)


def gradient(name: str, top: str, bottom: str) -> str:
    stops = f'<stop offset="0" stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>'
    span = 'gradientUnits="userSpaceOnUse" x1="0" y1="10" x2="0" y2="90"'
    return f'<defs><linearGradient id="{name}" {span}>{stops}</linearGradient></defs>'


def disc(color: str, side: int, stamp: str = "") -> str:
    light, dark = mix(color, "#ffffff", 0.2), mix(color, "#000000", 0.2)
    ink = mix(color, "#ffffff", 0.3) if is_very_dark(color) else mix(color, "#200800", 0.3)
    emblem = EMBLEMS[side].format(ink)
    if stamp:
        bold = mix(color, "#200800", 0.6) if is_light(color) else mix(color, "#fff3c4", 0.9)
        emblem = (
            f'<g transform="translate(25 18) scale(0.5)">{stamp.replace("currentColor", bold)}</g>'
            f'<g transform="translate(31 52) scale(0.38)">{EMBLEMS[side].format(bold)}</g>'
        )
    return (
        gradient("rim", light, dark)
        + gradient("dish", mix(color, "#000000", 0.12), mix(color, "#ffffff", 0.08))
        + '<circle cx="50" cy="52.5" r="42" fill="#000" opacity="0.25"/>'
        + '<circle cx="50" cy="50" r="42" fill="url(#rim)"/>'
        + '<circle cx="50" cy="50" r="32" fill="url(#dish)"/>'
        + emblem
    )


def piece_elements(piece: Piece, side: Side) -> str:
    own = (piece.svg or "").replace("currentColor", side.color)
    return own or disc(side.color, piece.side, piece.badge)
