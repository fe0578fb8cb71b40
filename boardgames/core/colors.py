"""Colours, which are written #rrggbb, or #rrggbbaa with an opacity."""

import re
from functools import lru_cache


def check_color(color: str) -> None:
    if not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise ValueError(f"a colour is written #rrggbb, not {color!r}")


def channels(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color[1:7])
    return red, green, blue


@lru_cache(maxsize=4096)
def mix(color: str, other: str, share: float) -> str:
    """Blend `share` (0 to 1) of `other` into `color`. Any opacity is dropped."""
    share = min(max(share, 0.0), 1.0)
    pairs = zip(channels(color), channels(other), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex()


def fade(color: str, opacity: float) -> str:
    return f"{color[:7]}{round(255 * min(max(opacity, 0.0), 1.0)):02x}"


def is_light(color: str) -> bool:
    red, green, blue = channels(color)
    luma = 0.3 * red + 0.59 * green + 0.11 * blue
    return luma > 150


def is_very_dark(color: str) -> bool:
    return max(channels(color)) < 90
