"""The learning curve, and the progress of a training run, as plain data."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from boardgames.core.phrase import tr, with_commas
from boardgames.storage.atomic import Backup, naming, replacing
from boardgames.wording import shown_name


class Point(NamedTuple):
    """The model's score against each opponent, from 0 to 1, after this many games in all."""

    games: int
    scores: Mapping[str, float]

    def __str__(self) -> str:
        against = tr("{score:.0%} against {opponent}")
        return with_commas(
            against.format(score=score, opponent=spec) for spec, score in self.scores.items()
        )


class Progress(NamedTuple):
    """How many games this run has played and, after an exam, the curve's new point."""

    done: int
    share: float
    """How much of the run is done, from 0 to 1."""
    point: Point | None = None
    sample: tuple[str, ...] = ()
    """With a point, if asked for: the moves of a game that the model has just played itself."""


def series(points: Sequence[Point]) -> dict[str, list[tuple[float, float]]]:
    """A line for each opponent, by its label."""
    specs = points[0].scores if points else ()
    return {_label(spec): [(p.games, p.scores[spec]) for p in points] for spec in specs}


def _label(spec: str) -> str:
    if spec == "random":
        return tr("Against Random")
    return tr("Against {opponent}", opponent=shown_name(spec.capitalize()))


def save_csv(path: Path, points: Sequence[Point], backup: Backup | None = None) -> None:
    text = io.StringIO()
    rows = ([games, *(f"{score:.4f}" for score in scores.values())] for games, scores in points)
    csv.writer(text, lineterminator="\n").writerows([["games", *points[0].scores], *rows])
    with naming(path, "save"), replacing(path, backup) as stream:
        stream.write(text.getvalue().encode())
