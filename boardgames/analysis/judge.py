"""Asking a player what positions are worth."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

from boardgames.ai.engine import EnginePlayer
from boardgames.core.abilities import DrawClaims
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame, Move, Notation, Outcome
from boardgames.core.match import History, Match
from boardgames.core.player import Decision, Limits, Player, Thought
from boardgames.core.position import Position
from boardgames.core.score import Score
from boardgames.plugins import Registry

PROOF = 5.0
"""The effort that a solver is given for each position, until one is too hard for it."""
GLANCE = 0.01
"""The effort for each further piece of a line."""
LINE_PLIES = 12


class StoppedError(Exception):
    """The judge is no longer wanted, so its last answer is worthless."""


class Judge:
    """An *effort* is in seconds of a middling computer. Where it can, it is turned into nodes.

    One that is `live` takes it as time, and never waits to be compiled. The player's own limit
    outranks any effort.
    """

    def __init__(
        self, player: Player, stopped: Callable[[], bool] = lambda: False, live: bool = False
    ) -> None:
        self.player, self.solves = player, player.solves is True
        options = type(player).options()
        self.has_own_limit = any(
            getattr(player, name) != options[name].default
            for name in options.keys() & {"time", "depth", "nodes"}
        )
        self._stopped, self._live = stopped, live
        self._too_hard = -1
        """The most plies after which the solver has failed."""

    def think(self, match: Match, effort: float, among: Sequence[Move] = ()) -> Thought:
        """The best move, or the best `among` some."""
        if not match.position.moves:
            assert match.position.outcome is not None
            return final(match.position.outcome, match.turn)
        may_prove = self.solves and not self._live and len(match.plies) > self._too_hard
        limits = self._limits(match.game, max(effort, PROOF) if may_prove else effort)
        decision = match.ask(self.player, 0, replace(limits, root_moves=among))
        thought = self._heard(decision, match)
        if may_prove and not decision.proven:
            self._too_hard = len(match.plies)
        return thought

    def best_lines(self, match: Match, count: int, effort: float) -> list[Thought]:
        """The best first. A player that cannot leave moves out gives only one."""
        if isinstance(self.player, EnginePlayer) and match.position.moves:
            request = match.request(0, self._limits(match.game, effort))
            with blame(self.player.title):
                decisions = self.player.best_moves(request, count)
            if decisions:
                return [self._heard(decision, match) for decision in decisions]
        rest, lines = dict(match.position.by_notation), list[Thought]()
        while rest and len(lines) < count:
            thought = self.think(match, effort, list(rest.values()) if lines else ())
            if thought.move not in rest:
                break
            del rest[thought.move]
            lines.append(thought)
        return sorted(lines, key=lambda thought: -int(score_of(thought)))

    def lengthened(self, match: Match, line: Sequence[Notation]) -> tuple[Notation, ...]:
        """A line from the match's position, played on until it tells its story."""
        ahead, start = match.up_to(len(match.plies)), len(match.plies)
        while line:  # It may begin at a draw that nobody claimed.
            for word in line:
                ahead.replay([word])
                if ahead.outcome or len(ahead.plies) >= start + LINE_PLIES:
                    break
            is_enough = ahead.outcome or len(ahead.plies) >= start + LINE_PLIES * 2 // 3
            line = () if is_enough else self.think(ahead, GLANCE).line
        return tuple(ply.text for ply in ahead.plies[start:])

    def _heard(self, decision: Decision, match: Match) -> Thought:
        if self._stopped():
            raise StoppedError
        if decision.score is None:
            raise InputError(f"{self.player.title} gives no score here, so it cannot be the judge")
        return Thought.of(replace(decision, line=decision.line or [decision.move]), match.position)

    def _limits(self, game: AnyGame, effort: float) -> Limits:
        limits = Limits(stopped=self._stopped, analysing=True)
        if self.has_own_limit and effort > GLANCE:
            return limits
        if self._live or not isinstance(self.player, EnginePlayer):
            return limits.within(time=effort)
        return limits.within(nodes=max(1, round(effort * self.player.nodes_a_second(game))))


@contextmanager
def fresh_judge(
    registry: Registry, spec: str, game: AnyGame, stopped: Callable[[], bool] = lambda: False
) -> Iterator[Judge]:
    """It has seen nothing else, so the same questions get the same answers."""
    with closing(registry.player(spec, game)) as player:
        with blame(player.title):
            player.prepare(game)
        yield Judge(player, stopped)


def to_judge(history: History, ply: int, is_drawn: bool = False) -> Match:
    """The game up to a ply. Where it went past a draw that could be claimed, none is counted."""
    game, here = history.game, history.positions[ply]
    if isinstance(game, DrawClaims) and here.moves and _goes_past_a_draw(history, ply, is_drawn):
        here = Position(game, game.without_draw_claims(here.state))
        return History(history.text_at(ply), (here,), ()).up_to(0)
    return history.up_to(ply)


def _goes_past_a_draw(history: History, ply: int, is_drawn: bool) -> bool:
    """Within the moves around `ply` that count toward the same draws, unless one ends the game."""
    game, positions = history.game, history.positions
    assert isinstance(game, DrawClaims)
    if not any(each.outcome and each.moves for each in positions):
        return False
    fresh = [
        n for n, each in enumerate(positions) if game.without_draw_claims(each.state) == each.state
    ]
    start = max((n for n in fresh if n <= ply), default=0)
    end = min((n for n in fresh if n > ply), default=len(positions))
    if end == len(positions) and is_drawn and positions[-1].outcome:
        return False
    return any(
        each.outcome for each in positions[start : min(end, max(len(positions) - 1, ply + 1))]
    )


def score_of(thought: Thought) -> Score:
    return thought.score or Score()


def final(outcome: Outcome, side: int) -> Thought:
    """What a judge says, for a side, when the game is over."""
    if outcome.winner is None:
        return Thought(Notation(""), Score(result="draw"), proven=True)
    return Thought(
        Notation(""), Score(result="win" if outcome.winner == side else "loss"), proven=True
    )
