"""The subset of SVG that pieces and boards may use, and a ready-made stone."""

from functools import lru_cache
from xml.etree import ElementTree

DRAWN = ("g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_OTHER_TAGS = ("svg", "defs", "linearGradient", "radialGradient", "stop", "style", "title", "desc")

STONE = (
    '<defs><radialGradient id="light" gradientUnits="userSpaceOnUse" cx="36" cy="31" r="72">'
    '<stop offset="0" stop-color="#fff" stop-opacity="0.5"/>'
    '<stop offset="0.2" stop-color="#fff" stop-opacity="0.22"/>'
    '<stop offset="0.5" stop-color="#fff" stop-opacity="0"/>'
    '<stop offset="0.51" stop-color="#000" stop-opacity="0"/>'
    '<stop offset="1" stop-color="#000" stop-opacity="0.34"/></radialGradient></defs>'
    '<circle cx="51.5" cy="53" r="46.5" opacity="0.12"/>'
    '<circle cx="51" cy="52" r="45.5" opacity="0.22"/>'
    '<circle cx="50" cy="49" r="45" fill="currentColor"/>'
    '<circle cx="50" cy="49" r="45" fill="url(#light)"/>'
)
"""The `svg` of a polished stone, bead or seed."""


@lru_cache(maxsize=256)
def drawing_fault(elements: str) -> str:
    """Why the window cannot draw these SVG elements, or "" if it can."""
    if not elements:
        return ""
    if elements.endswith(".svg") or elements.lstrip().startswith("<?"):
        return 'its SVG must be bare elements, such as <circle r="40"/>, and not a file or its name'
    try:
        root = ElementTree.fromstring(f'<svg xmlns:xlink="xlink">{elements}</svg>')
    except ElementTree.ParseError as error:
        return f"its SVG is not well formed ({error})"
    names = [element.tag.rpartition("}")[2] for element in root.iter()]
    if unknown := [name for name in names if name not in DRAWN + _OTHER_TAGS]:
        return f"the window draws no <{unknown[0]}>; use {', '.join(DRAWN)}"
    attributes = (name for element in root.iter() for name in element.attrib)
    if scripts := [name for name in attributes if name.lower().startswith("on")]:
        return f"its SVG has a script in {scripts[0]}, and no script is ever run"
    return "its SVG holds no shape" if not set(names) & set(DRAWN[1:]) else ""
