"""Converting a review to and from the JSON data that the library stores."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from boardgames.analysis.judge import score_of
from boardgames.analysis.reasons import stored_reason
from boardgames.analysis.review import KINDS, Finding, Mark, Review
from boardgames.core import template
from boardgames.core.errors import InputError
from boardgames.core.game import Notation
from boardgames.core.match import History
from boardgames.core.player import Thought
from boardgames.core.score import Score


def to_plain(review: Review) -> dict[str, Any]:
    findings = [
        {
            "score": asdict(score_of(thought)),
            "line": list(thought.line),
            "proven": thought.proven,
            "mark": mark and mark._asdict() | {"why": template.to_json(mark.why)},
            **({"only_move": True} if is_only_move else {}),
        }
        for _, (_, thought, mark, is_only_move) in sorted(review.findings.items())
    ]
    return {"judge": review.judge, "solves": review.solves, "findings": findings}


def from_plain(plain: Any, history: History) -> Review | None:
    """The stored review, or None if it is damaged or does not fit the game. It can be redone."""
    with suppress(InputError, LookupError, TypeError, ValueError, OverflowError):
        review = Review(history, bool(plain["solves"]), str(plain["judge"]))
        if len(plain["findings"]) == len(history.positions):
            review.add(*(_finding(*each, history) for each in enumerate(plain["findings"])))
            return review
    return None


def _finding(ply: int, plain: Any, history: History) -> Finding:
    given = plain["score"]
    scale = given["scale"] and float(given["scale"])
    estimate, plies = int(given["estimate"]), int(given["plies"])
    score = Score(estimate, given["result"], plies, scale, float(given["doubt"]))
    if not 0 <= score.chance() <= 1:
        raise ValueError(score)
    line = list(_moves(plain["line"]))
    move = line[0] if line else Notation("")
    thought = Thought(move, score, line=line, proven=bool(plain["proven"]))
    if not (mark := plain["mark"]):
        return Finding(ply, thought, is_only_move=plain.get("only_move") is True)
    better, refutation = _moves(mark["better"]), _moves(mark["refutation"])
    history.positions[ply + 1].read_line(refutation)
    if mark["kind"] not in KINDS or not history.positions[ply].read_line(better):
        raise ValueError(mark)
    why = stored_reason(mark["why"])
    return Finding(ply, thought, Mark(mark["kind"], why, better, refutation))


def _moves(plain: Any) -> tuple[Notation, ...]:
    return tuple(Notation(str(word)) for word in plain)
