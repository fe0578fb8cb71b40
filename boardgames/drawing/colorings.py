"""The colours that a person may choose for chequered boards, in place of each game's own."""

from dataclasses import replace
from functools import lru_cache

from boardgames.core.colors import channels
from boardgames.core.layout import Layout

COLORINGS = {
    "wood": ("#eed9b4", "#b4835a"),
    "green": ("#eaecd2", "#6f9460"),
    "blue": ("#dfe8f3", "#7397c4"),
    "grey": ("#dedede", "#8e949e"),
}
"""The light squares, and the dark ones."""


@lru_cache(maxsize=32)
def recolored(layout: Layout, name: str) -> Layout:
    """Only a board whose squares have exactly two colours is changed."""
    colors = {place.color for place in layout.places.values() if place.shape == "square"}
    if name not in COLORINGS or len(colors) != 2 or "" in colors:
        return layout
    light_first = sorted(colors, key=lambda color: -sum(channels(color)))
    new = dict(zip(light_first, COLORINGS[name], strict=True))
    places = {
        cell: replace(place, color=new[place.color]) if place.shape == "square" else place
        for cell, place in layout.places.items()
    }
    return replace(layout, places=places)
