"""What a session asks of a worker. Positions travel as records, and moves as notation."""

from boardgames.ai.players.master import Master
from boardgames.core.clock import Clock
from boardgames.core.errors import blame
from boardgames.core.player import Decision, Limits, Thought
from boardgames.core.record import Record, time_controls
from boardgames.core.score import Score
from boardgames.jobs.context import Context

DRAW_SECONDS = 0.5
HINT_SECONDS, SOLVER_HINT_SECONDS = 1.0, 3.0
OPENING_PLIES = 20
DRAW_CHANCE_IN_OPENING, DRAW_CHANCE = 0.4, 0.52
"""A computer accepts a draw if its chance to win is no higher than this."""


def prepare(context: Context[None], record: Record, spec: str) -> None:
    context.player(spec, context.replay(record).game)


def choose(
    context: Context[Thought | None],
    record: Record,
    spec: str,
    seed: int | None,
    seconds: float | None = None,
) -> Thought:
    """A player's move at the end of a record. Its first report, None, says that it has begun."""
    match = context.replay(record)
    player = context.player(spec, match.game)
    clock = None
    if (controls := time_controls(record)) and record.time_left:
        own, other = record.time_left[match.turn], record.time_left[1 - match.turn]
        clock = Clock(own, controls[match.turn].increment, opponent=other)
    context.report(None)
    decision = match.ask(
        player,
        seed,
        Limits(seconds, clock=clock, stopped=context.stopped),
        lambda progress: context.report(Thought.of(progress, match.position)),
    )
    return Thought.of(decision, match.position)


def hint(context: Context[Thought | None], record: Record) -> Thought:
    spec, solves = context.registry.judge(context.replay(record).game)
    seconds = SOLVER_HINT_SECONDS if solves else HINT_SECONDS
    return choose(context, record, spec, None, seconds)


def accepts_draw(context: Context[None], record: Record, spec: str, side: int) -> bool:
    """Whether the AI that plays `side` would take a draw. One that gives no score asks Master."""
    match = context.replay(record)
    limits = Limits(DRAW_SECONDS, stopped=context.stopped)
    score = match.ask(context.player(spec, match.game), 0, limits).score
    score = score or match.ask(context.player(Master.id, match.game), 0, limits).score or Score()
    chance = (score if side == match.turn else -score).chance(match.game.estimate_scale)
    early = len(match.plies) < OPENING_PLIES and record.start is None
    return score.result == "draw" or chance <= (DRAW_CHANCE_IN_OPENING if early else DRAW_CHANCE)


def analyse(context: Context[Thought], record: Record, spec: str) -> None:
    """A score for each move at the end of a record, each sent as a report."""
    match = context.replay(record)
    player = context.player(spec, match.game)

    def send(decision: Decision) -> None:
        context.report(Thought.of(decision, match.position))

    with blame(player.title):
        for decision in player.analyse(match.request(None, Limits(stopped=context.stopped), send)):
            send(decision)
