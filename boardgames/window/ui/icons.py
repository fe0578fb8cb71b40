"""Line icons on a square of 24 units."""

from pygame import Surface

from boardgames.window.ui.surfaces import cache, render_svg

_SPEAKER = "M4 9.5H7.5L12 5.5V18.5L7.5 14.5H4Z"
_PATHS = {
    "back": "M19 12H5.5M11 6L5 12L11 18",
    "bin": "M5 7H19M9.5 7V4.5H14.5V7M7 7L8 19.5H16L17 7",
    "book": "M12 7Q8.5 4.5 4 5.5V18Q8.5 17 12 19.5Q15.5 17 20 18V5.5Q15.5 4.5 12 7V19.5",
    "boards": "M5 5H10V10H5ZM14 5H19V10H14ZM5 14H10V19H5ZM14 14H19V19H14Z",
    "bulb": "M10 17C10 14 6 13 6 9.5A6 6 0 0 1 18 9.5C18 13 14 14 14 17ZM10.5 20.5H13.5",
    "chart": "M4.5 4.5V19.5H20M8 15L12 10.5L15 13L19.5 7",
    "check": "M5 12.5L10 17.5L19 7",
    "close": "M6.5 6.5L17.5 17.5M17.5 6.5L6.5 17.5",
    "computer": "M4 5H20V16H4ZM9 20H15M12 16V20M9.5 9V9.6M14.5 9V9.6M9.8 12.4Q12 14 14.2 12.4",
    "dice": "M7 4.5H17Q19.5 4.5 19.5 7V17Q19.5 19.5 17 19.5H7Q4.5 19.5 4.5 17V7Q4.5 4.5 7 4.5Z"
    "M8.3 8.3H9V9H8.3ZM11.7 11.7H12.3V12.3H11.7ZM15 15H15.7V15.7H15Z",
    "down": "M7 10L12 15L17 10",
    "equal": "M6 9.5H18M6 14.5H18",
    "export": "M12 4.5V15M8 11L12 15L16 11M5 16V19.5H19V16",
    "file": "M6.5 4H13.5L17.5 8V20H6.5ZM9.5 12H14.5M9.5 16H14.5",
    "first": "M16.5 6.5L11 12L16.5 17.5M7 6.5V17.5",
    "flag": "M6 20.5V4M6 5H18.5L15.5 9.2L18.5 13.5H6",
    "flip": "M8 19V5M4.5 8.5L8 5L11.5 8.5M16 5V19M12.5 15.5L16 19L19.5 15.5",
    "fold": "M7 14L12 9L17 14",
    "folder": "M3.5 6H9.5L11.5 8.5H20.5V18.5H3.5Z",
    "hand": "M6.5 4.5L18 12.5L12.5 13.7L9.5 19Z",
    "last": "M7.5 6.5L13 12L7.5 17.5M17 6.5V17.5",
    "left": "M14.5 6.5L9 12L14.5 17.5",
    "list": "M9 7H19.5M9 12H19.5M9 17H19.5M4.5 7H5M4.5 12H5M4.5 17H5",
    "lower": "M12 5V18.5M6 13L12 19L18 13",
    "minus": "M6 12H18",
    "more": "M11.5 5.5H12.5V6.5H11.5ZM11.5 11.5H12.5V12.5H11.5ZM11.5 17.5H12.5V18.5H11.5Z",
    "muted": _SPEAKER + "M16 9.5L21 14.5M21 9.5L16 14.5",
    "pause": "M8.5 6V18M15.5 6V18",
    "pen": "M5 19L6 14.5L15.5 5L19 8.5L9.5 18ZM13.5 7L17 10.5",
    "people": "M9 5A3.2 3.2 0 1 0 9 11.4A3.2 3.2 0 1 0 9 5ZM3 19.5Q3 14.5 9 14.5Q15 14.5 15 19.5"
    "M15.5 5.3A3.2 3.2 0 0 1 15.5 11.1M17.8 14.9Q21 15.9 21 19.5",
    "phone": "M8.5 3.5H15.5Q17 3.5 17 5V19Q17 20.5 15.5 20.5H8.5"
    "Q7 20.5 7 19V5Q7 3.5 8.5 3.5ZM11 17.5H13",
    "play": "M8 5.5L18.5 12L8 18.5Z",
    "plus": "M6 12H18M12 6V18",
    "puzzle": "M12 4.5A7.5 7.5 0 1 0 12 19.5A7.5 7.5 0 1 0 12 4.5Z"
    "M12 9A3 3 0 1 0 12 15A3 3 0 1 0 12 9Z",
    "redo": "M15 5L19.5 9.5L15 14M19 9.5H10A5 5 0 0 0 10 19.5H14",
    "restart": "M18.6 14.5A7 7 0 1 1 18 8.3M19 4V9H14",
    "right": "M9.5 6.5L15 12L9.5 17.5",
    "search": "M10.5 4.5A6 6 0 1 0 10.5 16.5A6 6 0 1 0 10.5 4.5ZM15 15L19.5 19.5",
    "sliders": "M4 7H20M4 12H20M4 17H20M9 5V9M16 10V14M11 15V19",
    "sound": _SPEAKER + "M15.5 9.5Q17.3 12 15.5 14.5M18.3 7Q22 12 18.3 17",
    "speed": "M4.5 7L11 12L4.5 17ZM13 7L19.5 12L13 17Z",
    "step": "M6.5 6.5L14.5 12L6.5 17.5ZM18 6.5V17.5",
    "undo": "M9 5L4.5 9.5L9 14M5 9.5H14A5 5 0 0 1 14 19.5H10",
    "up": "M12 19V5.5M6 11L12 5L18 11",
}


@cache
def icon(name: str, size: int, color: str) -> Surface:
    stroke = f'stroke="{color}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
    return render_svg(f'<path d="{_PATHS[name]}" fill="none" {stroke}/>', (size, size), (24, 24))
