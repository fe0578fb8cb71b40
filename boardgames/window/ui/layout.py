"""Cutting boxes up. Each `cut_` function takes a strip off a box, which shrinks."""

from pygame import FRect


def cut_top(box: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(box.left, box.top, box.width, height)
    box.update(box.left, box.top + height + gap, box.width, box.height - height - gap)
    return strip


def cut_bottom(box: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(box.left, box.bottom - height, box.width, height)
    box.height -= height + gap
    return strip


def cut_left(box: FRect, width: float, gap: float = 0) -> FRect:
    strip = FRect(box.left, box.top, width, box.height)
    box.update(box.left + width + gap, box.top, box.width - width - gap, box.height)
    return strip


def cut_right(box: FRect, width: float, gap: float = 0) -> FRect:
    strip = FRect(box.right - width, box.top, width, box.height)
    box.width -= width + gap
    return strip


def columns(box: FRect, count: int, gap: float = 8) -> list[FRect]:
    width = (box.width - gap * (count - 1)) / count
    return [FRect(box.left + i * (width + gap), box.top, width, box.height) for i in range(count)]


def inset(box: FRect, across: float, down: float | None = None) -> FRect:
    return box.inflate(-2 * across, -2 * (across if down is None else down))


def centred(box: FRect, width: float, height: float) -> FRect:
    return FRect(box.centerx - width / 2, box.centery - height / 2, width, height)
