from contextlib import closing
from types import SimpleNamespace

import pytest

from boardgames import Decision, InputError, Record, Score
from boardgames.ai.players.monte_carlo import MonteCarlo
from boardgames.core.clock import TimeControl, WakingTime, clock_text
from boardgames.jobs import thinking
from boardgames.jobs.context import Context
from boardgames.jobs.worker import Worker
from boardgames.session import Session, Setup, resumed, take_seats
from boardgames.session.actions import Do
from boardgames.storage.library import Library
from tests.session.test_session import do, let_ai_move, moves, poll_until, session_of


@pytest.fixture
def time():
    return SimpleNamespace(now=0.0)


@pytest.fixture
def timed(registry, time):
    def timed(game_id="chess", specs=("human", "human"), clock="1+2", **options):
        game = registry.game(game_id)
        seats = take_seats(registry, game, specs)
        return Session(
            registry, Setup(game, seats, clock=TimeControl.read(clock), **options), lambda: time.now
        )

    return timed


def clocks(session):
    return [side.seconds for side in session.snapshot.sides]


def test_time_runs_for_the_side_to_move_and_a_move_earns_the_increment(timed, time):
    with timed() as session:
        time.now = 10
        do(session, "e4")
        time.now = 15
        assert clocks(session) == [62, 55]
        do(session, Do.PAUSE)
        time.now = 500
        with pytest.raises(InputError, match="paused"):
            do(session, "e5")
        do(session, Do.GO_ON)
        time.now = 501
        assert clocks(session) == [62, 54]
        do(session, Do.UNDO)
        time.now = 600
        assert clocks(session) == [60, 60]


@pytest.mark.parametrize(
    ("game_id", "position", "result"),
    [
        ("chess", "7k/8/8/8/8/8/8/KQ6 b - - 0 1", "1/2-1/2"),
        ("chess", "7k/7p/8/8/8/8/8/KQ6 b - - 0 1", "0-1"),
        ("kingcapture", "7k/8/8/8/8/8/8/KQ6 b - - 0 1", "0-1"),
    ],
)
def test_running_out_of_time_loses_unless_the_other_side_cannot_win(
    timed, time, game_id, position, result
):
    with timed(game_id, position=position) as session:
        do(session, "Kg8")
        time.now = 61
        do(session, "Qb2")
        assert (session.record().result, moves(session)) == (result, ["Kg8"])


def test_a_resumed_game_has_its_clocks_and_terms(registry, timed, time):
    with timed(takebacks=False) as session:
        do(session, "e4")
        time.now = 20
    with closing(Library()) as library:
        entry = library.unfinished(["chess"])
        setup = resumed(registry, library, entry.id)
        with Session(registry, setup, lambda: 0.0) as session:
            assert (clocks(session), session.snapshot.can_undo) == ([62, 40], False)
            do(session, "e5")
        assert [entry.plies for entry in library.entries()] == [2]


def test_an_ai_keeps_within_its_clock_whatever_its_own_limit(timed):
    with timed("connect4", ("minimax:time=600", "human"), "0.01+0") as session:
        let_ai_move(session)
        assert len(moves(session)) == 1


@pytest.mark.parametrize("text", ["", "0+3", "5+", "-1", "nan", "1e9", "5+3+1", "²", "9999"])
def test_a_bad_clock_is_refused(text):
    with pytest.raises(InputError, match=r"MINUTES\+SECONDS"):
        TimeControl.read(text)


def test_clocks_read_as_players_expect():
    assert [clock_text(s) for s in (9.99, 65, 3601)] == ["0:09.9", "1:05", "1:00:01"]


@pytest.mark.parametrize(
    ("position", "spec", "result"),
    [
        ("7k/8/8/8/8/8/8/KQ6 w", "hard", "1/2-1/2"),
        ("q6k/8/8/8/8/8/1P6/1K6 w", "hard", "*"),
        ("q6k/8/8/8/8/8/1P6/1K6 w", "random", "*"),
        (None, "hard", "*"),
    ],
)
def test_an_ai_takes_a_draw_when_it_stands_worse(registry, position, spec, result):
    with session_of(registry, "chess", ("human", spec), position=position) as session:
        do(session, Do.OFFER_DRAW)
        poll_until(session, lambda now: now.offer is None)
        assert session.record().result == result
        assert ("declines" in "".join(session.notices)) == (result == "*")


def test_a_late_hint_never_appears(registry):
    with session_of(registry, "connect4", moves="121212") as session:
        do(session, Do.HINT)
        do(session, "7")
        assert not session.snapshot.seeking_hint
        do(session, Do.HINT)
        poll_until(session, lambda now: now.hint)
        assert session.snapshot.hint.move == "2"


def test_a_library_that_cannot_be_written_is_told_once_and_the_game_goes_on(registry, home):
    home.write_text("a file in the folder's place")
    with session_of(registry, "connect4") as session:
        for column in "444":
            do(session, column)
        assert (len(session.notices), (not session.snapshot.at_risk), len(moves(session))) == (
            1,
            False,
            3,
        )


def test_undo_in_a_resumed_game_takes_back_the_increments(registry, timed):
    with timed() as session:
        for move in ("e4", "e5", "d4"):
            do(session, move)
    with (
        closing(Library()) as library,
        Session(registry, resumed(registry, library, 1), float) as session,
    ):
        do(session, Do.UNDO)
        assert clocks(session) == [62, 62]


def test_the_clocks_wait_for_a_persons_first_move_in_each_sitting(registry, timed, time):
    with timed(specs=("random", "human")) as session:
        let_ai_move(session)
        time.now = 500
        assert clocks(session) == [62, 60]
        do(session, "a6")
        let_ai_move(session)
        time.now = 510
        assert clocks(session) == [64, 52]
    with closing(Library()) as library:
        setup = resumed(registry, library, 1)
    with Session(registry, setup, lambda: time.now) as session:
        time.now = 900
        session.poll()
        assert (clocks(session), session.snapshot.over) == ([64, 52], False)


def test_time_spent_suspended_does_not_count(time):
    waking, readings = WakingTime(lambda: time.now), []
    for time.now in (0.25, 0.5, 9.5, 9.75):
        readings.append(waking())
    assert readings == [0.25, 0.5, 0.5, 0.75]


def test_a_session_charges_nobody_while_the_program_is_stopped(registry, time, monkeypatch):
    monkeypatch.setattr(
        "boardgames.session.session.WakingTime", lambda: WakingTime(lambda: time.now)
    )
    game = registry.game("connect4")
    setup = Setup(game, take_seats(registry, game, ("human", "human")), clock=TimeControl(1))
    with Session(registry, setup) as session:
        do(session, "4")
        for time.now in (0.5, 900, 900.5):
            session.poll()
        assert (clocks(session), session.snapshot.over) == ([60, 59], False)


def test_mcts_weighs_a_draw_by_its_own_scale(registry, monkeypatch):
    monkeypatch.setattr(MonteCarlo, "choose", lambda *_: Decision(0, Score.from_chance(0.45)))
    record = Record("connect4", {"width": 12})
    assert not thinking.accepts_draw(Context(None), record, "mcts", 0)


def test_a_hint_is_not_hurried_by_the_clock(timed, monkeypatch):
    asked = []
    monkeypatch.setattr(Worker, "start", lambda worker, job, record: asked.append(record))
    with timed(clock="0.01") as session:
        do(session, Do.HINT)
    assert [record.clock for record in asked] == [None]
