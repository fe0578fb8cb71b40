"""Stacks of pieces for a terminal, which shows one piece in a place."""

from collections.abc import Collection
from dataclasses import replace

from boardgames.core.layout import CellId, Place, rearranged
from boardgames.core.view import View
from boardgames.drawing.pieces import stack_spots


def as_plain_places(view: View, marked: Collection[CellId]) -> tuple[View, set[CellId]]:
    """The view without its dice, and with a column of places for each stack; and its marks."""
    layout, marks = view.layout, set(marked)
    if not (layout.dice or any(place.stack for place in layout.places.values())):
        return view, marks
    places = {c: p for c, p in layout.places.items() if not p.stack and p.shape != "die"}
    pieces = {cell: piece for cell, piece in view.pieces.items() if cell in places}
    if {"up", "down"} <= {place.stack for place in layout.places.values()}:
        first = next(iter(layout.places.values()))
        places["gap between the stacks"] = Place(
            first.x, layout.bounds.centre[1], "crossing", label="", stack="up"
        )
    for cell, place in layout.places.items():
        if not place.stack:
            continue
        piece, room = view.pieces.get(cell), place.stack_height
        count = 0 if piece is None else 1 if piece.heap is None else piece.heap
        for height, (x, y) in enumerate(stack_spots(place, room)):
            name = f"{cell} {height}"
            is_dotted = place.shape == "triangle" and height < room - 1
            label = "" if height else layout.label(cell)
            places[name] = Place(
                x, y, "point" if is_dotted else "crossing", label=label, stack="up"
            )
            if piece and height < count:
                pieces[name] = piece if height == room - 1 and count > room else piece.single
            if cell in marked and height == min(max(count, 1), room) - 1:
                marks.add(name)
    return replace(view, grid=rearranged(layout, places, None), pieces=pieces), marks


def is_blank(place: Place) -> bool:
    """Whether it is one of those plain places that show nothing while they are empty."""
    return bool(place.stack) and place.shape == "crossing"
