"""What shells ask of a worker. Positions travel as records, and moves as notation."""

from dataclasses import replace

from boardgames.ai.master import Master
from boardgames.core.clock import TimeControl
from boardgames.core.errors import blame
from boardgames.core.match import Match
from boardgames.core.player import Clock, Decision, Limits
from boardgames.core.record import Record
from boardgames.core.score import Score
from boardgames.jobs.worker import Context

SECONDS_FOR_A_DRAW = 0.5
OPENING_PLIES = 20
WORSE, LEVEL = 0.4, 0.52
"""The chances to win at which an AI takes a draw: in the opening, and after it."""


def prepare(context: Context, record: Record, spec: str) -> None:
    context.player(spec, context.replay(record).game)


def choose(
    context: Context, record: Record, spec: str, seed: int | None, seconds: float | None = None
) -> Decision:
    """A player's move at the end of a record. Its first progress, None, says that it has begun."""
    match = context.replay(record)
    player, clock = context.player(spec, match.game), None
    if record.clock and record.time_left:
        own, other = record.time_left[match.turn], record.time_left[1 - match.turn]
        clock = Clock(own, TimeControl.read(record.clock).increment, opponent=other)
    context.progress(None)
    decision = match.ask(
        player,
        seed,
        Limits(seconds, clock=clock, stopped=context.stopped),
        lambda progress: context.progress(notated(match, progress)),
    )
    return notated(match, decision)


def accepts_draw(context: Context, record: Record, spec: str, side: int) -> bool:
    """Whether the AI that plays `side` would take a draw. One that gives no score asks Master."""
    match = context.replay(record)
    limits = Limits(SECONDS_FOR_A_DRAW, stopped=context.stopped)
    score = match.ask(context.player(spec, match.game), 0, limits).score
    score = score or match.ask(context.player(Master.id, match.game), 0, limits).score or Score()
    chance = (score if side == match.turn else -score).chance(match.game.estimate_scale)
    early = len(match.plies) < OPENING_PLIES and record.start is None
    return score.result == "draw" or chance <= (WORSE if early else LEVEL)


def analyse(context: Context, record: Record, spec: str) -> None:
    """A score for each move at the end of a record, sent as progress."""
    match = context.replay(record)
    player = context.player(spec, match.game)

    def send(decision: Decision) -> None:
        context.progress(notated(match, decision))

    with blame(player.title):
        for decision in player.analyse(match.request(None, Limits(stopped=context.stopped), send)):
            send(decision)


def notated(match: Match, decision: Decision) -> Decision:
    """The decision with its moves as text."""
    here = match.position
    return replace(decision, move=here.notate(decision.move), line=here.notate_line(decision.line))
