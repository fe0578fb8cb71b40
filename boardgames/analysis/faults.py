"""The kinds of mistake that a review's marks fall into."""

from enum import Enum

from boardgames.analysis.review import Review
from boardgames.core.phrase import tr
from boardgames.core.template import as_coded


class Fault(Enum):
    """Each has its title, and the starts of the themes of the puzzles that train against it."""

    MISSED_WIN = tr("Missing a forced win"), ("winIn", "forcedWin")
    ALLOWED_WIN = tr("Allowing a forced win"), ("winIn", "forcedWin")
    LOST_MATERIAL = tr("Losing material"), ("advantage",)
    MISSED_MATERIAL = tr("Missing a gain of material"), ("advantage",)
    WEAK_MOVE = tr("Worsening the position"), ("advantage", "bestMove", "forcedWin")

    def __init__(self, title: str, themes: tuple[str, ...]) -> None:
        self.title, self.themes = title, themes


_BY_END_OF_CODE = {"loses": Fault.LOST_MATERIAL, "misses-winning": Fault.MISSED_MATERIAL}


def faults_in(review: Review, side: int) -> dict[int, Fault]:
    """The kind of each of a side's mistakes and blunders, by ply."""
    faults = {}
    for ply, mark in review.marked([side]).items():
        best, got = review.before_and_after(ply)
        if not mark.is_serious:
            continue
        if best.result == "win" and got.result != "win":
            faults[ply] = Fault.MISSED_WIN
        elif got.result == "loss":
            faults[ply] = Fault.ALLOWED_WIN
        else:
            code = as_coded(mark.why).code.rpartition(".")[2]
            faults[ply] = _BY_END_OF_CODE.get(code, Fault.WEAK_MOVE)
    return faults
