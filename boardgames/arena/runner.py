"""Playing fixtures on several processes."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from boardgames.arena.schedule import Fixture
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import Outcome
from boardgames.core.match import Match
from boardgames.core.player import Limits
from boardgames.core.record import Record
from boardgames.core.text import clean_name
from boardgames.jobs.worker import Context, Worker
from boardgames.plugins import Registry

MAX_PLIES = 1_000
FORFEIT = "forfeit: "


def play_fixtures(
    registry: Registry, fixtures: Iterable[Fixture], specs: Sequence[str], jobs: int
) -> Generator[tuple[Fixture, Record], None, None]:
    """Each game as it ends. Closing the iterator ends the processes."""
    waiting = iter(fixtures)
    with ExitStack() as stack:
        running: dict[Worker, tuple[Fixture, list[str]]] = {}

        def hand_out(worker: Worker | None) -> None:
            if fixture := next(waiting, None):
                worker = worker or stack.enter_context(closing(Worker()))
                worker.submit(_play, fixture, specs)
                running[worker] = fixture, []

        for _ in range(jobs):
            hand_out(None)
        while running:
            for worker, (fixture, moves) in list(running.items()):
                for event in worker.poll(0.01 / len(running)):
                    if event.kind == "progress":
                        moves.append(event.value)
                        continue
                    del running[worker]
                    hand_out(worker)
                    record = event.value
                    if event.kind == "failed":  # The process died under the side to move.
                        opening = fixture.opening
                        match = opening.replay(registry.game(opening.game, opening.options))
                        match.replay(moves)
                        match.end(Outcome(1 - match.turn, FORFEIT + event.value))
                        record = _record(match, fixture, specs)
                    yield fixture, record


def _play(context: Context, fixture: Fixture, specs: Sequence[str]) -> Record:
    match = context.replay(fixture.opening)
    while not match.outcome:
        seat = fixture.seats[match.turn]
        try:
            player = context.player(specs[seat], match.game, seat)
            with blame(player.title):
                player.prepare(match.game)
            move = match.ask(player, fixture.seed, Limits(stopped=context.stopped)).move
        except (PluginError, InputError) as error:
            match.end(Outcome(1 - match.turn, f"{FORFEIT}{error}"))
            break
        try:
            match.play(move)
        except PluginError as error:  # The game is at fault, so neither side loses.
            return replace(_record(match, fixture, specs), reason=str(error))
        context.progress(match.plies[-1].text)
        if len(match.plies) >= MAX_PLIES and not match.outcome:
            match.end(Outcome(None, f"{MAX_PLIES:,} plies were played"))
    return _record(match, fixture, specs)


def _record(match: Match, fixture: Fixture, specs: Sequence[str]) -> Record:
    first, second = (specs[seat] for seat in fixture.seats)
    return Record.of(match, (clean_name(first), clean_name(second)), (first, second))
