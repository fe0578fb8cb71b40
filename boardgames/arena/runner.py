"""Playing fixtures: in this process, or on several."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from boardgames.arena.schedule import Fixture
from boardgames.core.endings import FORFEIT, PLY_LIMIT
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame, Notation, Outcome
from boardgames.core.match import Match
from boardgames.core.player import Limits, Player, check_is_player
from boardgames.core.record import Record
from boardgames.core.text import clean_name
from boardgames.jobs.context import Context
from boardgames.jobs.worker import Task, Worker

MAX_PLIES = 1_000

Games = Generator[tuple[Fixture, Record], None, None]


def play_here(
    game: AnyGame,
    fixtures: Iterable[Fixture],
    players: Sequence[Player],
    specs: Sequence[str],
    seconds: float | None = None,
) -> Games:
    """One after another, for players and games that only this process has."""
    for fixture in fixtures:
        match = fixture.opening.replay(game)
        yield fixture, _play(match, fixture, specs, players.__getitem__, Limits(seconds))


def play_in_workers(
    game: AnyGame,
    fixtures: Iterable[Fixture],
    specs: Sequence[str],
    jobs: int,
    seconds: float | None = None,
) -> Games:
    """Each game as it ends. Closing the iterator ends the processes."""
    waiting = iter(fixtures)
    with ExitStack() as stack:
        running: dict[Task[Notation, Record], Fixture] = {}

        def hand_out(worker: Worker) -> None:
            if fixture := next(waiting, None):
                running[worker.start(_play_in_worker, fixture, specs, seconds)] = fixture

        for _ in range(jobs):
            hand_out(stack.enter_context(closing(Worker())))
        while running:
            for task in list(running):
                if task.poll(0.01 / len(running)) and not task.running:
                    fixture = running.pop(task)
                    hand_out(task.worker)
                    yield fixture, task.result or _forfeited(game, fixture, specs, task)


def _forfeited(
    game: AnyGame, fixture: Fixture, specs: Sequence[str], task: Task[Notation, Record]
) -> Record:
    """The process died under the side to move."""
    match = fixture.opening.replay(game)
    match.replay(task.reports)
    match.end(Outcome(1 - match.turn, FORFEIT(cause=task.failure)))
    return _record(match, fixture, specs)


def _play_in_worker(
    context: Context[Notation], fixture: Fixture, specs: Sequence[str], seconds: float | None
) -> Record:
    match = context.replay(fixture.opening)

    def player_in(seat: int) -> Player:
        return context.player(specs[seat], match.game, seat)

    return _play(
        match, fixture, specs, player_in, Limits(seconds, stopped=context.stopped), context.report
    )


def _play(
    match: Match,
    fixture: Fixture,
    names: Sequence[str],
    player_in: Callable[[int], Player],
    limits: Limits,
    report: Callable[[Notation], object] = lambda move: None,
) -> Record:
    while not match.outcome:
        try:
            player = player_in(fixture.seats[match.turn])
            with blame(check_is_player(player)):
                player.prepare(match.game)
            move = match.ask(player, fixture.seed, limits).move
        except (PluginError, InputError) as error:
            match.end(Outcome(1 - match.turn, FORFEIT(cause=str(error))))
            break
        try:
            match.play(move)
        except PluginError as error:  # The game is at fault, so neither side loses.
            return replace(_record(match, fixture, names), reason=str(error))
        report(match.plies[-1].text)
        if len(match.plies) >= MAX_PLIES and not match.outcome:
            match.end(Outcome(None, PLY_LIMIT(plies=MAX_PLIES)))
    return _record(match, fixture, names)


def _record(match: Match, fixture: Fixture, names: Sequence[str]) -> Record:
    first, second = (names[seat] for seat in fixture.seats)
    return Record.of(match, (clean_name(first), clean_name(second)), (first, second))
