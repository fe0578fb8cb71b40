"""Playing a tournament's games, in this process or in worker processes.

The records come back without the players' names, which the caller fills in.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from boardgames.arena.schedule import Pairing
from boardgames.core.endings import FORFEIT, PLY_LIMIT, RESIGNATION
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame, Notation, Outcome
from boardgames.core.match import Match
from boardgames.core.player import Decision, Limits, Player, check_is_player, resigns
from boardgames.core.record import Record
from boardgames.jobs.context import Context
from boardgames.jobs.worker import Task, Worker

MAX_PLIES = 1_000

Games = Generator[tuple[Pairing, Record], None, None]


def play_in_process(
    game: AnyGame, pairings: Iterable[Pairing], players: Sequence[Player], seconds: float | None
) -> Games:
    """Play the games one at a time. This is for players and games that a worker cannot load."""
    for pairing in pairings:
        match = pairing.opening.replay(game)
        yield pairing, _play(match, pairing, players.__getitem__, Limits(seconds))


def play_in_workers(
    game: AnyGame,
    pairings: Iterable[Pairing],
    specs: Sequence[str],
    jobs: int,
    seconds: float | None,
) -> Games:
    """Play on `jobs` processes, and yield each game as it ends. Closing this stops them."""
    waiting = iter(pairings)
    with ExitStack() as stack:
        running: dict[Task[Notation, Record], Pairing] = {}

        def start_next(worker: Worker) -> None:
            if pairing := next(waiting, None):
                running[worker.start(_play_in_worker, pairing, specs, seconds)] = pairing

        for _ in range(jobs):
            start_next(stack.enter_context(closing(Worker())))
        while running:
            for task in list(running):
                if task.poll(0.01 / len(running)) and not task.running:
                    pairing = running.pop(task)
                    start_next(task.worker)
                    yield pairing, task.result or _forfeited(game, pairing, task)


def _forfeited(game: AnyGame, pairing: Pairing, task: Task[Notation, Record]) -> Record:
    """The record of a game whose worker died. The side to move forfeits."""
    match = pairing.opening.replay(game)
    match.replay(task.reports)
    match.end(Outcome(1 - match.turn, FORFEIT(cause=task.failure)))
    return Record.of(match)


def _play_in_worker(
    context: Context[Notation], pairing: Pairing, specs: Sequence[str], seconds: float | None
) -> Record:
    match = context.replay(pairing.opening)

    def player_for(seat: int) -> Player:
        return context.player(specs[seat], match.game, seat)

    limits = Limits(seconds, stopped=context.stopped)
    return _play(match, pairing, player_for, limits, context.report)


def _play(
    match: Match,
    pairing: Pairing,
    player_for: Callable[[int], Player],
    limits: Limits,
    report: Callable[[Notation], object] = lambda move: None,
) -> Record:
    while not match.outcome:
        try:
            player = player_for(pairing.seats[match.turn])
            with blame(check_is_player(player)):
                player.prepare(match.game)
            if match.position.chances:
                decision = Decision(match.roll(pairing.dice))
            else:
                decision = match.ask(player, pairing.seed, limits)
        except (PluginError, InputError) as error:
            match.end(Outcome(1 - match.turn, FORFEIT(cause=str(error))))
            break
        try:
            if resigns(match.game, match.state, decision.score):
                match.end(Outcome(1 - match.turn, RESIGNATION()))
                break
            match.play(decision.move)
        except PluginError as error:  # The game is at fault, so neither side loses.
            return replace(Record.of(match), reason=str(error))
        report(match.plies[-1].text)
        if len(match.plies) >= MAX_PLIES and not match.outcome:
            match.end(Outcome(None, PLY_LIMIT(plies=MAX_PLIES)))
    return Record.of(match)
