"""Asking a player what positions are worth."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

from boardgames.ai.engine import EnginePlayer
from boardgames.core.abilities import DrawClaims
from boardgames.core.chance import has_chance, probabilities
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame, Move, Notation, Outcome
from boardgames.core.match import History, Match
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Limits, Player, Thought
from boardgames.core.position import Position
from boardgames.core.score import Score
from boardgames.plugins import Registry

PROOF_EFFORT = 5.0
"""The effort that a solver is given for each position, until one is too hard for it."""
LINE_EFFORT = 0.01
"""The effort for each search that extends a line."""
LINE_PLIES = 12
UNLIKELY = 0.01
"""Where a run of rolls is less likely than this, one sample stands for the rest of it."""
LEAST_DOUBT = 0.001


class StoppedError(Exception):
    """The judge was told to stop, so its last answer cannot be trusted."""


class Judge:
    """A player used for analysis.

    An *effort* is in seconds on an average computer. Where possible it becomes a node limit, so
    that results repeat. A `live` judge uses real time, and does not wait for compilation. A limit
    in the player's own options overrides the effort.
    """

    def __init__(
        self, player: Player, stopped: Callable[[], bool] = lambda: False, live: bool = False
    ) -> None:
        self.player = player
        self.solves = player.solves is True
        options = type(player).options()
        self.has_own_limit = any(
            getattr(player, name) != options[name].default
            for name in options.keys() & {"time", "depth", "nodes"}
        )
        self._stopped = stopped
        self._live = live
        self._unsolved_plies = -1
        """The latest ply that the solver failed on. Earlier positions are harder still."""

    def think(self, match: Match, effort: float, among: Sequence[Move] = ()) -> Thought:
        """The best move and its score. With `among`, only those moves are considered.

        If a roll is due, there is no move, and the score is the mean over its outcomes.
        """
        if not match.position.moves:
            assert match.position.outcome is not None
            return final(match.position.outcome, match.turn)
        if match.position.chances:
            return self._before_a_roll(match, effort, 1.0)
        may_prove = self.solves and not self._live and len(match.plies) > self._unsolved_plies
        limits = self._limits(match.game, max(effort, PROOF_EFFORT) if may_prove else effort)
        decision = match.ask(self.player, 0, replace(limits, root_moves=among))
        thought = self._to_thought(decision, match)
        if may_prove and not decision.proven:
            self._unsolved_plies = len(match.plies)
        return thought

    def settled(self, match: Match, effort: float) -> Thought:
        """As `think`. But if a roll follows the best move, the score is that of the next position.

        The move that was played is scored there too, so the two can be compared closely.
        """
        thought = self.think(match, effort)
        if thought.move and not thought.proven and has_chance(match.game):
            (ahead := match.up_to(len(match.plies))).replay([thought.move])
            if ahead.position.chances:
                score = score_of(self.think(ahead, effort))
                return replace(thought, score=score if ahead.turn == match.turn else -score)
        return thought

    def _before_a_roll(self, match: Match, effort: float, likelihood: float) -> Thought:
        """`likelihood` is that of the rolls that have led here in a row."""
        start = len(match.plies)
        ahead, shares = match.up_to(start), probabilities(match.position.chances)
        each = min(effort / len(shares), LINE_EFFORT if self.has_own_limit else effort)
        mean, doubt, note = 0.0, LEAST_DOUBT, ""
        for outcome, share in shares.items():
            ahead.play(outcome)
            while ahead.position.chances and likelihood * share < UNLIKELY:
                ahead.play(ahead.roll(" ".join(ahead.notation)))
            if ahead.position.chances:
                thought = self._before_a_roll(ahead, each, likelihood * share)
            else:
                thought = self.think(ahead, each)
            score = score_of(thought) if ahead.turn == match.turn else -score_of(thought)
            mean += share * score.chance(match.game.estimate_scale)
            doubt, note = max(doubt, score.doubt), note or thought.note
            while len(ahead.plies) > start:
                ahead.undo()
        return Thought(Notation(""), Score.from_chance(mean, doubt), note=note)

    def best_lines(self, match: Match, count: int, effort: float) -> list[Thought]:
        """The `count` best lines, best first. A player that cannot exclude moves gives only one."""
        if match.position.chances:
            return [self.think(match, effort)]
        if isinstance(self.player, EnginePlayer) and match.position.moves:
            request = match.request(0, self._limits(match.game, effort))
            with blame(self.player.title):
                decisions = self.player.best_moves(request, count)
            if decisions:
                return [self._to_thought(decision, match) for decision in decisions]
        rest = dict(match.position.by_notation)
        lines: list[Thought] = []
        while rest and len(lines) < count:
            thought = self.think(match, effort, list(rest.values()) if lines else ())
            if thought.move not in rest:
                break
            del rest[thought.move]
            lines.append(thought)
        return sorted(lines, key=lambda thought: -int(score_of(thought)))

    def lengthened(self, match: Match, line: Sequence[Notation]) -> tuple[Notation, ...]:
        """Extend a line with quick searches, until it is long enough to show its point.

        It ends where a roll is due.
        """
        ahead, start = match.up_to(len(match.plies)), len(match.plies)
        while line:  # It may begin at a draw that nobody claimed.
            for word in line:
                ahead.replay([word])
                has_ended = ahead.outcome or ahead.position.chances
                if has_ended or len(ahead.plies) >= start + LINE_PLIES:
                    break
            is_enough = has_ended or len(ahead.plies) >= start + LINE_PLIES * 2 // 3
            line = () if is_enough else self.think(ahead, LINE_EFFORT).line
        return tuple(ply.text for ply in ahead.plies[start:])

    def _to_thought(self, decision: Decision, match: Match) -> Thought:
        if self._stopped():
            raise StoppedError
        if decision.score is None:
            message = tr("{player} gives no score here, so it cannot be the judge")
            raise InputError(message.format(player=self.player.title))
        return Thought.of(replace(decision, line=decision.line or [decision.move]), match.position)

    def _limits(self, game: AnyGame, effort: float) -> Limits:
        limits = Limits(stopped=self._stopped, analysing=True)
        if self.has_own_limit and effort > LINE_EFFORT:
            return limits
        if self._live or not isinstance(self.player, EnginePlayer):
            return limits.within(time=effort)
        return limits.within(nodes=max(1, round(effort * self.player.nodes_per_second(game))))


@contextmanager
def fresh_judge(
    registry: Registry, spec: str, game: AnyGame, stopped: Callable[[], bool] = lambda: False
) -> Iterator[Judge]:
    """A judge with a new player, whose empty tables make its answers repeatable."""
    with closing(registry.player(spec, game)) as player:
        with blame(player.title):
            player.prepare(game)
        yield Judge(player, stopped)


def to_judge(history: History, ply: int, is_drawn: bool = False) -> Match:
    """The match at a ply, for a judge. If the players ignored a claimable draw, so does it."""
    game, here = history.game, history.positions[ply]
    if isinstance(game, DrawClaims) and here.moves and _goes_past_a_draw(history, ply, is_drawn):
        here = Position(game, game.without_draw_claims(here.state))
        return History(history.text_at(ply), (here,), ()).up_to(0)
    return history.up_to(ply)


def _goes_past_a_draw(history: History, ply: int, is_drawn: bool) -> bool:
    """Whether play went on past a claimable draw, between the resets of the count around `ply`."""
    game, positions = history.game, history.positions
    assert isinstance(game, DrawClaims)
    if not any(each.outcome and each.moves for each in positions):
        return False
    resets = [n for n, p in enumerate(positions) if game.without_draw_claims(p.state) == p.state]
    start = max((n for n in resets if n <= ply), default=0)
    end = min((n for n in resets if n > ply), default=len(positions))
    if end == len(positions) and is_drawn and positions[-1].outcome:
        return False
    end = min(end, max(len(positions) - 1, ply + 1))
    return any(each.outcome for each in positions[start:end])


def score_of(thought: Thought) -> Score:
    return thought.score or Score()


def final(outcome: Outcome, side: int) -> Thought:
    """The proven score of a finished game, for a side."""
    if outcome.winner is None:
        score = Score(result="draw")
    else:
        score = Score(result="win" if outcome.winner == side else "loss")
    return Thought(Notation(""), score, proven=True)
