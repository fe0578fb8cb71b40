"""What shells ask of a worker. Positions travel as records, and moves as notation."""

from dataclasses import replace

from boardgames.core.errors import blame
from boardgames.core.match import Match
from boardgames.core.player import Decision, Limits
from boardgames.core.record import Record
from boardgames.thinking.worker import Context


def prepare(context: Context, record: Record, spec: str) -> None:
    context.player(spec, context.replay(record).game)


def choose(context: Context, record: Record, spec: str, seed: int | None) -> Decision:
    """A player's move at the end of a record, with its progress on the way."""
    match = context.replay(record)
    decision = match.ask(
        context.player(spec, match.game),
        seed,
        Limits(stopped=context.stopped),
        lambda progress: context.progress(notated(match, progress)),
    )
    return notated(match, decision)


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
