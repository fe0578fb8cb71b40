"""A game's review: a score for each of its positions, and a mark on each bad move."""

from collections.abc import Sequence
from typing import NamedTuple

from boardgames.analysis.accuracy import accuracy
from boardgames.analysis.judge import score_of
from boardgames.core.chance import has_chance
from boardgames.core.game import AnyGame, Notation
from boardgames.core.match import History
from boardgames.core.phrase import capitalised, joined, tr, with_commas, with_detail
from boardgames.core.player import Thought
from boardgames.core.score import Score, percent, signed_percent
from boardgames.core.tree import VERDICTS, Line, Note
from boardgames.wording import spoken


class Kind(NamedTuple):
    """A class of bad move: it costs at least `loss` of the chance to win. `number` is its NAG."""

    loss: float
    number: int
    title: str

    @property
    def symbol(self) -> str:
        return VERDICTS[self.number]


KINDS = {
    "inaccuracy": Kind(0.06, 6, tr("Inaccuracy")),
    "mistake": Kind(0.12, 2, tr("Mistake")),
    "blunder": Kind(0.2, 4, tr("Blunder")),
}
ONLY_MOVE = tr("Well found: the only good move")
SHORT_WIN = 5
"""The longest win, in plies, that it is always a fault to miss."""
GLARING_DROP, DECISIVE_LEAD = 2.5, 6.0
"""In log-odds: a drop that is always marked, unless one side's lead was already decisive."""
EVEN = 0.55
"""Up to this chance to win, neither side is said to be ahead."""


def loss_weight(game: AnyGame) -> float:
    """How many times a loss of the chance to win counts. With dice, one move decides far less."""
    return 4.0 if has_chance(game) else 1.0


class Mark(NamedTuple):
    """A bad move: `why` (as in "loses a knight"), a `better` line, and the `refutation`."""

    kind: str
    why: str
    better: Sequence[Notation]
    refutation: Sequence[Notation]

    @property
    def headline(self) -> str:
        return with_detail(KINDS[self.kind].title, self.why)

    @property
    def is_serious(self) -> bool:
        return self.kind != "inaccuracy"


class Finding(NamedTuple):
    """The judge's view of the position after `ply` moves, and any mark on the move played there."""

    ply: int
    thought: Thought
    mark: Mark | None = None
    is_only_move: bool = False
    """Whether the move that was played was the only good one."""


class Review:
    """The findings on a game so far. If the judge `solves` the game, proven scores are exact."""

    def __init__(self, history: History, solves: bool, judge: str = "") -> None:
        self.history = history
        self.solves = solves
        self.judge = judge
        self.findings: dict[int, Finding] = {}
        self._marks: dict[int, Mark] = {}
        self._accuracies: dict[int, float | None] = {}

    def add(self, *findings: Finding) -> None:
        """Add findings, replacing any for the same plies."""
        self.findings |= {finding.ply: finding for finding in findings}
        for ply, _, mark, _ in findings:
            self._marks.pop(ply, None)
            self._marks |= {ply: mark} if mark else {}
        self._accuracies.clear()

    def thought(self, ply: int) -> Thought:
        return self.findings[ply].thought

    def score(self, ply: int, side: int) -> Score:
        """A position's score for a side. Its finding must have been added."""
        score = score_of(self.thought(ply))
        return score if side == self.history.positions[ply].turn else -score

    def chance(self, ply: int, side: int) -> float:
        return self.score(ply, side).chance(self.history.game.estimate_scale)

    def drop(self, ply: int) -> float:
        """How far the mover's chance fell across a move. A guess and a proof are not compared."""
        side = self.history.plies[ply].side
        if self.history.plies[ply].is_roll:
            return 0.0
        if self.solves and self.thought(ply).proven != self.thought(ply + 1).proven:
            return 0.0
        return self.chance(ply, side) - self.chance(ply + 1, side)

    def loss(self, ply: int) -> float | None:
        """The mover's drop in chance, less the judge's doubt. None for a roll, or until judged."""
        if not self._is_judged(ply) or self.history.plies[ply].is_roll:
            return None
        if self.played_best(ply):
            return 0.0
        return max(0.0, self.drop(ply) - self.score(ply, 0).doubt - self.score(ply + 1, 0).doubt)

    def luck(self, ply: int) -> float | None:
        """How far a roll raised its side's chance to win. None for a move, or until judged."""
        if not (self._is_judged(ply) and (roll := self.history.plies[ply]).is_roll):
            return None
        return self.chance(ply + 1, roll.side) - self.chance(ply, roll.side)

    def total_luck(self, side: int) -> float | None:
        """The sum over the side's rolls; None in a game without any."""
        own = (ply for ply, roll in enumerate(self.history.plies) if roll.side == side)
        known = [luck for ply in own if (luck := self.luck(ply)) is not None]
        return sum(known) if known else None

    def _is_judged(self, ply: int) -> bool:
        return ply in self.findings and ply + 1 in self.findings

    def before_and_after(self, ply: int) -> tuple[Score, Score]:
        """The mover's score with the best move, and with the move that was played."""
        side = self.history.plies[ply].side
        return self.score(ply, side), self.score(ply + 1, side)

    def played_best(self, ply: int) -> bool:
        return self.history.plies[ply].text == self.thought(ply).move

    def misses_a_short_win(self, ply: int) -> bool:
        best, got = self.before_and_after(ply)
        is_short = best.result == "win" and best.plies <= SHORT_WIN
        return is_short and got.result != "win" and not self.played_best(ply)

    def is_glaring(self, ply: int) -> bool:
        """Whether a move is plainly bad, even if the game was all but decided."""
        best, got = self.before_and_after(ply)
        if self.played_best(ply) or best.result:
            return self.misses_a_short_win(ply)
        if got.result:
            return got.result == "loss" and got.plies <= SHORT_WIN
        scale = best.scale or self.history.game.estimate_scale
        is_open = abs(best.estimate) < DECISIVE_LEAD * scale and not best.doubt
        return is_open and best.estimate - got.estimate >= GLARING_DROP * scale

    def mark(self, ply: int) -> Mark | None:
        return self._marks.get(ply)

    def is_only_move(self, ply: int) -> bool:
        return ply in self.findings and self.findings[ply].is_only_move

    def only_moves(self, side: int) -> int:
        plies = enumerate(self.history.plies)
        return sum(move.side == side and self.is_only_move(ply) for ply, move in plies)

    def marked(self, sides: Sequence[int] = (0, 1)) -> dict[int, Mark]:
        """The marks on these sides' moves, by ply, in order."""
        marks = sorted(self._marks.items())
        return {ply: mark for ply, mark in marks if self.history.plies[ply].side in sides}

    def remark(self, ply: int) -> str:
        """All that a move's mark says, as a sentence; or a roll's luck."""
        if (luck := self.luck(ply)) is not None:
            return tr("Luck {change}", change=signed_percent(luck))
        if not (mark := self.mark(ply)):
            return ONLY_MOVE if self.is_only_move(ply) else ""
        better = spoken(self.history.positions[ply], mark.better[0])
        # Translators: {mark} is such as "Blunder: loses a knight".
        return tr("{mark}; {move} was better", mark=mark.headline, move=better)

    def notes(self) -> dict[int, Note]:
        """The marks and the better lines as annotations, for export. They are in English."""
        notes = {}
        for ply, mark in self.marked().items():
            better = Line(moves=tuple(mark.better))
            notes[ply] = Note((f"{self.remark(ply)}.",), (KINDS[mark.kind].number,), (better,))
        return notes

    @property
    def caveat(self) -> str:
        """The judge's note on why its scores are uncertain, if they are."""
        thoughts = (finding.thought for finding in self.findings.values())
        return next((each.note for each in thoughts if score_of(each).doubt and each.note), "")

    def is_proven(self, ply: int) -> bool:
        pair = self.findings.get(ply), self.findings.get(ply + 1)
        return self.solves and all(finding and finding.thought.proven for finding in pair)

    def accuracy(self, side: int) -> float | None:
        """From 0 to 100; None if the side has no judged move."""
        if side not in self._accuracies:
            own = (ply for ply, move in enumerate(self.history.plies) if move.side == side)
            weight = loss_weight(self.history.game)
            losses = {ply: weight * loss for ply in own if (loss := self.loss(ply)) is not None}
            plies = range(len(self.history.positions))
            chances = [self.chance(ply, 0) if ply in self.findings else 0.5 for ply in plies]
            self._accuracies[side] = round(accuracy(losses, chances), 1) if losses else None
        return self._accuracies[side]

    def summary(self, side: int) -> str:
        kinds = [mark.kind for mark in self.marked([side]).values()]
        found, luck = self.only_moves(side), self.total_luck(side)
        # Translators: an "only move" is the one good move in its position.
        praise = tr.plural("found {count:,} only move", "found {count:,} only moves", found)
        return _side_by_side(
            _counted(kinds) or tr("no mistakes"),
            praise if found else "",
            "" if luck is None else tr("luck {change}", change=signed_percent(luck)),
        )

    def verdict(self, side: int) -> str:
        share = self.accuracy(side)
        accurate = "" if share is None else tr("{share:.0%} accurate", share=round(share) / 100)
        return _side_by_side(accurate, self.summary(side))

    def lead(self, ply: int, names: Sequence[str]) -> str:
        """Who is ahead in a position, in words."""
        side = int(self.chance(ply, 1) > 0.5)
        name, score = names[side], self.score(ply, side)
        if score.result == "draw":
            return tr("A draw with best play")
        if score.result and self.history.alternates:
            # Translators: {count} is a number of moves.
            return tr.plural(
                "{name} can win in {count}", "{name} can win in {count}", score.moves, name=name
            )
        if score.result:
            return tr("{name} can force a win", name=name)
        chance = self.chance(ply, side)
        if chance <= EVEN + score.doubt:
            if score.doubt:
                return tr("About even")
            return tr("About even ({score})", score=self.score(ply, 0))
        # A score with doubt has no unit, such as pawns, so its chance is shown instead.
        shown = percent(chance) if score.doubt else score
        return tr("{name} is ahead ({score})", name=name, score=shown)

    def turning_point(self) -> int | None:
        """The last move that is proven to have worsened its side's result."""
        plies = reversed(range(len(self.history.plies) if self.solves else 0))
        return next((ply for ply in plies if self.is_proven(ply) and self.loss(ply)), None)

    def conclusion(self, names: Sequence[str]) -> str:
        """A sentence on the turning point or, if there is none, the `caveat`."""
        if (ply := self.turning_point()) is None:
            return self.caveat
        move = self.history.plies[ply]
        played = self._sentence_start(ply, move.text)
        better = self._sentence_start(ply, self.thought(ply).move)
        if self.score(ply, move.side).result == "win":
            words = tr(
                "Move {number}, by {name}: {played} lost the win. {better} would have kept it."
            )
        else:
            words = tr(
                "Move {number}, by {name}: {played} lost the draw. {better} would have kept it."
            )
        return words.format(number=move.number, name=names[move.side], played=played, better=better)

    def _sentence_start(self, ply: int, move: Notation) -> str:
        """A move as it begins a sentence. Words are capitalised, but notation is left alone."""
        words = spoken(self.history.positions[ply], move)
        return words if words == move else capitalised(words)


def _counted(kinds: Sequence[str]) -> str:
    """Such as "1 blunder, 2 mistakes". Empty if there are none."""
    blunders, mistakes, inaccuracies = map(kinds.count, ("blunder", "mistake", "inaccuracy"))
    counts = (
        (blunders, tr.plural("{count} blunder", "{count} blunders", blunders)),
        (mistakes, tr.plural("{count} mistake", "{count} mistakes", mistakes)),
        (inaccuracies, tr.plural("{count} inaccuracy", "{count} inaccuracies", inaccuracies)),
    )
    return with_commas(words for count, words in counts if count)


def _side_by_side(*facts: str) -> str:
    return joined(tr.in_context("between two facts", "; "), facts)
