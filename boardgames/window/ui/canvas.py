"""Drawing in units that scale with the window, so that layouts never mention pixels."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from pygame import Rect, Surface

from boardgames.core.language import ENGLISH
from boardgames.core.phrase import Phrase, translate
from boardgames.drawing.theme import Theme
from boardgames.window.ui import fitting, fonts, surfaces
from boardgames.window.ui.icons import icon
from boardgames.window.ui.layout import Area

MIN_SIZE = (920, 690)
"""Every window is at least this many units wide and high."""
LEADING = 1.45
SMALLEST_TEXT = 0.8
"""A phrase that is too long for its box shrinks to this share of its size, before it is cut."""

Point = tuple[float, float]
Align = Literal["left", "center", "right"]


class Canvas:
    """A surface to draw on. `scale` is its pixels per unit, and `area` its size in units.

    All text is drawn and measured in its `language`.
    """

    def __init__(self, surface: Surface, theme: Theme) -> None:
        self.theme = theme
        self.language = ENGLISH
        self.figurines: Callable[[str], str] | None = None
        """It puts figurines into the moves that a text names."""
        self.attach(surface)

    def attach(self, surface: Surface) -> None:
        self.surface = surface
        self.scale = max(0.1, min(surface.width / MIN_SIZE[0], surface.height / MIN_SIZE[1]))
        self.area = Area(0, 0, surface.width / self.scale, surface.height / self.scale)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def to_pixel(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def pixels(self, box: Area) -> Rect:
        edges = box.left, box.top, box.right, box.bottom
        left, top, right, bottom = (round(edge * self.scale) for edge in edges)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    def units(self, rect: Rect) -> Area:
        return Area([value / self.scale for value in rect])

    @contextmanager
    def clipped(self, box: Area) -> Iterator[None]:
        outer = self.surface.get_clip()
        self.surface.set_clip(self.pixels(box).clip(outer))
        try:
            yield
        finally:
            self.surface.set_clip(outer)

    def fill(self, box: Area, color: str) -> None:
        self._fill(self.pixels(box), color)

    def rounded(self, box: Area, color: str, radius: float = 10, border: str = "") -> None:
        self._rounded(self.pixels(box), color, self.px(radius), 0)
        if border:
            self.outline(box, border, radius)

    def outline(self, box: Area, color: str, radius: float = 10, width: float = 1) -> None:
        self._rounded(self.pixels(box), color, self.px(radius), self.px(width))

    def shadow(self, box: Area, blur: float = 14) -> None:
        self.picture(surfaces.shadow(self.pixels(box).size, self.px(blur)), box.move(0, 6).center)

    def dot(self, centre: Point, diameter: float, color: str) -> None:
        self.picture(surfaces.circle(self.px(diameter), color), centre)

    def line(self, points: Sequence[Point], color: str, width: float, dashes: str = "") -> None:
        style = f'fill="none" {surfaces.paint("stroke", color)} stroke-width="{width}"'
        style += ' stroke-linecap="round" stroke-linejoin="round"'
        self._shape(points, f'{style} stroke-dasharray="{dashes}"' if dashes else style, width)

    def polygon(self, points: Sequence[Point], color: str) -> None:
        self._shape(points, surfaces.paint("fill", color), 1)

    def _shape(self, points: Sequence[Point], style: str, margin: float) -> None:
        across, down = zip(*points, strict=True)
        box = Area(min(across), min(down), max(across) - min(across), max(down) - min(down))
        rect = self.pixels(box.inflate(2 * margin, 2 * margin))
        box = self.units(rect)
        path = "L".join(f"{x - box.left:.1f} {y - box.top:.1f}" for x, y in points)
        drawing = surfaces.drawing(f'<path d="M{path}" {style}/>', rect.size, box.size)
        self.surface.blit(drawing, rect)

    def icon(self, name: str, centre: Point, color: str, size: float = 20) -> None:
        self.picture(icon(name, self.px(size), color), centre)

    def picture(self, picture: Surface, centre: Point) -> None:
        left = round(centre[0] * self.scale - picture.width / 2)
        self.surface.blit(picture, (left, round(centre[1] * self.scale - picture.height / 2)))

    def text_width(self, text: str, size: float = 15, bold: bool = False) -> float:
        return fonts.width(self._shown(text), self.px(size), bold) / self.scale

    def text(
        self,
        text: str,
        box: Area,
        size: float = 15,
        color: str = "",
        bold: bool = False,
        align: Align = "left",
        among: Iterable[str] = (),
    ) -> float:
        """Draw a line, centred vertically and cut to the box's width. Returns its width.

        A long phrase shrinks before it is cut, and takes two lines if the box is tall enough.
        It shrinks as far as the texts `among` which it stands, in boxes like its own.
        """
        rect = self.pixels(box)
        room = rect.width + 1, rect.height if isinstance(text, Phrase) else 0
        points = min(self._points(each, size, bold, rect) for each in (text, *among))
        words = fitting.lines_of(self._shown(text), points, bold, room)
        lines = [fonts.render(each, points, color or self.theme.text, bold) for each in words]
        for index, line in enumerate(lines):
            spare = {"left": 0, "center": 0.5, "right": 1}[align] * (rect.width - line.width)
            middle = rect.centery + round((index - (len(lines) - 1) / 2) * fitting.LEADING * points)
            self.surface.blit(line, (rect.left + round(spare), middle - line.height // 2))
        return max(line.width for line in lines) / self.scale

    def is_long(self, text: str, width: float, size: float, bold: bool = False) -> bool:
        """Whether it is a phrase that needs a box for two lines, or else to shrink noticeably."""
        modest = round(self.px(size) * fitting.TWO_LINES_FROM) / self.scale
        return isinstance(text, Phrase) and self.text_width(text, modest, bold) > width

    def text_with_name(self, text: str, name: str, box: Area, size: float, color: str = "") -> None:
        """Draw a bold line with `{name}` in it. If it is too long, only the name is shortened."""
        room = box.width - self.text_width(text.format(name=""), size, True)
        if not isinstance(name, Phrase):
            name = fonts.shorten(name, self.px(size), True, self.px(max(room, box.width / 3)))
        self.text(text.format(name=name), box, size, color, True)

    def wrap(self, text: str, width: float, size: float, max_lines: int = 20) -> tuple[str, ...]:
        words = self._shown(text)
        return fonts.wrap(words, self.px(size), self.px(width), max_lines)

    def paragraph(
        self, text: str, box: Area, size: float = 14, color: str = "", align: Align = "left"
    ) -> None:
        """Draw wrapped text from the top of the box, cut to its height."""

        def max_lines() -> int:
            return max(1, int(box.height / (size * LEADING) + 0.01))

        smallest = size * SMALLEST_TEXT if isinstance(text, Phrase) else size
        while size > smallest and len(self.wrap(text, box.width, size, 99)) > max_lines():
            size = max(smallest, size - 0.5)
        for index, line in enumerate(self.wrap(text, box.width, size, max_lines())):
            row = Area(box.left, box.top + index * size * LEADING, box.width, size * LEADING)
            self.text(line, row, size, color or self.theme.muted, align=align)

    @contextmanager
    def without_figurines(self) -> Iterator[None]:
        figurines, self.figurines = self.figurines, None
        try:
            yield
        finally:
            self.figurines = figurines

    def _points(self, text: str, size: float, bold: bool, rect: Rect) -> int:
        if not isinstance(text, Phrase):
            return self.px(size)
        sizes = self.px(size), self.px(size * SMALLEST_TEXT)
        return fitting.largest_size(self._shown(text), *sizes, bold, (rect.width + 1, rect.height))

    def _shown(self, text: str) -> str:
        words = translate(text, self.language)
        return self.figurines(words) if self.figurines else words

    def _fill(self, rect: Rect, color: str) -> None:
        if rect.width <= 0 or rect.height <= 0:
            return
        if len(color) > 7:
            self.surface.blit(surfaces.tint(rect.size, color), rect)
        else:
            self.surface.fill(color, rect.clip(self.surface.get_rect()))

    def _rounded(self, rect: Rect, color: str, radius: int, stroke: int) -> None:
        """Four smooth corners and plain bars between them: quick at any size."""
        radius = min(radius, rect.width // 2, rect.height // 2)
        if radius > 0:
            corners = surfaces.circle(2 * radius, color, stroke)
            for right in (0, 1):
                for bottom in (0, 1):
                    x = rect.left + right * (rect.width - radius)
                    y = rect.top + bottom * (rect.height - radius)
                    quarter = (right * radius, bottom * radius, radius, radius)
                    self.surface.blit(corners, (x, y), quarter)
        across, down = rect.inflate(-2 * radius, 0), rect.inflate(0, -2 * radius)
        bar = stroke or radius
        self._fill(Rect(across.left, rect.top, across.width, bar), color)
        self._fill(Rect(across.left, rect.bottom - bar, across.width, bar), color)
        if stroke:
            self._fill(Rect(rect.left, down.top, stroke, down.height), color)
            self._fill(Rect(rect.right - stroke, down.top, stroke, down.height), color)
        else:
            self._fill(down, color)
