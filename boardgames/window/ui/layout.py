"""Laying out a screen by cutting rectangles up."""

from collections.abc import Sequence

from pygame import FRect


class Area(FRect):
    """A rectangle in the canvas's units.

    Each `cut_` method returns a strip from one edge. The area shrinks by that strip and a `gap`.
    """

    def cut_top(self, height: float, gap: float = 0) -> "Area":
        strip = Area(self.left, self.top, self.width, height)
        self.update(self.left, self.top + height + gap, self.width, self.height - height - gap)
        return strip

    def cut_bottom(self, height: float, gap: float = 0) -> "Area":
        strip = Area(self.left, self.bottom - height, self.width, height)
        self.height -= height + gap
        return strip

    def cut_left(self, width: float, gap: float = 0) -> "Area":
        strip = Area(self.left, self.top, width, self.height)
        self.update(self.left + width + gap, self.top, self.width - width - gap, self.height)
        return strip

    def cut_right(self, width: float, gap: float = 0) -> "Area":
        strip = Area(self.right - width, self.top, width, self.height)
        self.width -= width + gap
        return strip

    def columns(self, count: int, gap: float = 8) -> list["Area"]:
        width = (self.width - gap * (count - 1)) / count
        lefts = (self.left + index * (width + gap) for index in range(count))
        return [Area(left, self.top, width, self.height) for left in lefts]

    def columns_for(self, needs: Sequence[float], gap: float = 8) -> list["Area"]:
        """Equal columns, except that those which need more width take what the others can spare."""
        equal = (self.width - gap * (len(needs) - 1)) / len(needs)
        lack = sum(need - equal for need in needs if need > equal)
        spare = sum(equal - need for need in needs if need < equal)
        if not (moved := min(lack, spare)):
            return self.columns(len(needs), gap)
        rest = self.copy()
        changes = ((need - equal) * moved / (lack if need > equal else spare) for need in needs)
        return [rest.cut_left(equal + change, gap) for change in changes]

    def inset(self, x: float, y: float | None = None) -> "Area":
        """The area inside a margin, which is the same all round unless `y` is given."""
        return self.inflate(-2 * x, -2 * (x if y is None else y))

    def centred(self, width: float, height: float) -> "Area":
        """An area of this size with the same centre."""
        return Area(self.centerx - width / 2, self.centery - height / 2, width, height)
