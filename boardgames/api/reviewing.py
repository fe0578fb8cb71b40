"""Reviewing a game."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from boardgames.analysis.judge import Judge
from boardgames.analysis.review import KINDS, Review
from boardgames.analysis.reviewer import Reviewer, share_done
from boardgames.api.loading import load_game, load_player
from boardgames.columns import flush_left
from boardgames.core.abilities import Opening
from boardgames.core.chance import has_chance
from boardgames.core.errors import UsageError, blame
from boardgames.core.match import Match
from boardgames.core.phrase import changed, joined, tr, with_detail
from boardgames.core.player import Player, check_is_player
from boardgames.core.record import Record
from boardgames.core.score import percent
from boardgames.core.text import printable, quoted
from boardgames.core.tree import with_notes
from boardgames.plugins import shared
from boardgames.wording import names_in, numbered


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a review. `score` and `chance` are the mover's, after the move.

    `mark` is None unless the move is an inaccuracy, a mistake or a blunder. `luck` is None
    unless it is a roll, and is then how far that raised the chance. `only_move` says that any
    other move would have been a blunder.
    """

    ply: int
    side: int
    move: str
    score: int
    chance: float
    mark: str | None
    better: str | None
    proven: bool
    line: list[str]
    why: str | None
    refutation: list[str] | None
    luck: float | None = None
    only_move: bool = False


@dataclass(frozen=True)
class GameReview:
    """The result of `review`. It prints as a report, and `record` is the annotated game.

    In a game of chance, `luck` is the sum over each side's rolls.
    """

    game: str
    names: list[str]
    result: str
    opening: Opening | None
    accuracy: list[float | None]
    turning_point: int | None
    moves: list[ReviewedMove]
    record: Record = field(repr=False, compare=False)
    _text: str = field(repr=False, compare=False)
    luck: list[float] | None = None

    def __str__(self) -> str:
        return self._text

    def as_dict(self) -> dict[str, Any]:
        """What `review --json` prints. Only a game of chance has the keys for luck."""
        moves = [
            {
                key: str(part) if isinstance(part, str) else part
                for key, part in asdict(move).items()
            }
            for move in self.moves
        ]
        for move in () if self.luck else moves:
            del move["luck"]
        return {
            "game": self.game,
            "names": list(map(str, self.names)),
            "result": self.result,
            "opening": self.opening and self.opening._asdict(),
            "accuracy": self.accuracy,
            "turning_point": self.turning_point,
            **({"luck": self.luck} if self.luck else {}),
            "moves": moves,
        }


def review(
    game: Match | Record,
    player: str | Player | None = None,
    *,
    on_progress: Callable[[float], object] = lambda share: None,
) -> GameReview:
    """Score every move and mark the bad ones, as judged by `player` (by default, the strongest).

    `on_progress` is called with the fraction that is done, from 0 to 1.
    """
    if isinstance(game, Record):
        record = game
        match = record.replay(load_game(record.game, **record.options))
    elif isinstance(game, Match):
        match = game
        record = Record.of(match)
    else:
        raise UsageError(f"review takes a Match or a Record, not {quoted(game)}")
    found = Review(match.history, solves=False)
    if match.plies:
        with ExitStack() as stack, redirect_stdout(sys.stderr):  # Keep plugins' prints out.
            if player is None:
                player, _ = shared().judge(match.game)
            if isinstance(player, str):
                player = stack.enter_context(closing(load_player(player, match.game)))
            else:
                with blame(check_is_player(player)):
                    player.prepare(match.game)
            reviewer = Reviewer(match.history, Judge(player), is_drawn=record.result == "1/2-1/2")
            for findings, _ in enumerate(reviewer.run(), 1):
                on_progress(share_done(findings, match.history))
        found = reviewer.review
    turning_point = found.turning_point()
    luck = [round(found.total_luck(side) or 0.0, 3) for side in (0, 1)]
    return GameReview(
        record.game,
        list(record.names),
        record.result,
        match.history.opening_at(len(match.plies)),
        [found.accuracy(side) for side in (0, 1)],
        None if turning_point is None else turning_point + 1,
        [_reviewed_move(found, index) for index in range(len(match.plies))],
        replace(record, notes=with_notes(record.notes, found.notes())),
        _report(record, match, found),
        luck if has_chance(match.game) else None,
    )


def _reviewed_move(found: Review, index: int) -> ReviewedMove:
    ply = found.history.plies[index]
    mark, luck = found.mark(index), found.luck(index)
    return ReviewedMove(
        ply=index + 1,
        side=ply.side,
        move=ply.text,
        score=int(found.score(index + 1, ply.side)),
        chance=round(found.chance(index + 1, ply.side), 3),
        mark=mark.kind if mark else None,
        better=mark.better[0] if mark else None,
        proven=found.is_proven(index),
        line=list(mark.better if mark else found.thought(index).line),
        why=f"It {mark.why}." if mark else None,
        refutation=list(mark.refutation) if mark else None,
        luck=None if luck is None else round(luck, 3),
        only_move=found.is_only_move(index),
    )


def _report(record: Record, match: Match, found: Review) -> str:
    names = names_in(record, match.game)
    lines = [joined("  ", [with_detail(match.game.title, joined(" - ", names)), record.result])]
    if opening := match.history.opening_at(len(match.plies)):
        lines.append(f"{opening.eco} {opening.name}".strip())
    nodes = match.node.path()
    for index in range(len(match.plies)):
        lines.append(_line_for_move(found, index))
        if mark := found.mark(index):
            for title, node, line in (
                # Translators: The moves that would follow a mistake come after this.
                (tr("After it:"), nodes[index + 1], mark.refutation),
                (tr("Better:"), nodes[index], mark.better),
            ):
                moves = "  ".join(numbered(node, line))
                lines += [joined("", [" " * 10, flush_left(title, 9), " ", moves])] if line else []
    for side, name in enumerate(names):
        if (accuracy := found.accuracy(side)) is not None:
            message = tr("{name}: accuracy {share:.0%}; {summary}")
            share = round(accuracy) / 100
            lines.append(message.format(name=name, share=share, summary=found.summary(side)))
    lines.append(found.conclusion(names))
    return joined("", [joined("\n", map(printable, lines)), "\n"])


def _line_for_move(found: Review, index: int) -> str:
    ply, mark = found.history.plies[index], found.mark(index)
    move = f"{ply.number:>4}{('.  ', '...')[ply.side]} {ply.text}"
    move += KINDS[mark.kind].symbol if mark else "!" * found.is_only_move(index)
    score = str(found.score(index + 1, ply.side))
    if has_chance(found.history.game):  # Its moves may be long.
        move, score = f"{move:34}", percent(found.chance(index + 1, ply.side))
    cells = [f"{move:20}", flush_left(score, 13), " ", found.remark(index)]
    return changed(str.rstrip, joined("", cells))
