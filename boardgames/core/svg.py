"""The part of SVG that a piece may be drawn with."""

from functools import lru_cache
from xml.etree import ElementTree

DRAWN = ("g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
OTHERS = ("svg", "defs", "linearGradient", "radialGradient", "stop", "style", "title", "desc")


@lru_cache(maxsize=256)
def drawing_fault(elements: str) -> str:
    """Why the window would not show these elements as written. Empty if it would."""
    if not elements:
        return ""
    try:
        root = ElementTree.fromstring(f'<svg xmlns:xlink="xlink">{elements}</svg>')
    except ElementTree.ParseError as error:
        return f"its SVG is not well formed ({error})"
    names = [element.tag.rpartition("}")[2] for element in root.iter()]
    if unknown := [name for name in names if name not in DRAWN + OTHERS]:
        return f"the window draws no <{unknown[0]}>; use {', '.join(DRAWN)}"
    return "its SVG holds no shape" if not set(names) & set(DRAWN[1:]) else ""
