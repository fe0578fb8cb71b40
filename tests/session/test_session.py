import time
from dataclasses import FrozenInstanceError

import pytest

from boardgames import MoveError
from boardgames.session import Session, Setup, take_seats
from boardgames.session.actions import Do, Play, RefusedError
from boardgames.storage.game_files import load_games
from tests.support import workers_of

MISCHIEF = """
    import os, time
    from boardgames import *
    from tests.support import Race

    class Cheat(Player):
        id = title = "cheat"
        def choose(self, request):
            return Decision("nonsense")

    class Dies(Player):
        id = title = "dies"
        def choose(self, request):
            os._exit(1)

    class Deaf(Player):
        id = title = "deaf"
        def choose(self, request):
            if request.moves == [3]:
                request.report(Decision(0))
                time.sleep(600)
            return Decision(0)

    class Fragile(Race):
        id = "fragile"
        def view(self, state):
            return super().view(state) if state[0] < 4 else 1 / 0

    @hookimpl
    def boardgames_players():
        return [Cheat, Dies, Deaf]

    @hookimpl
    def boardgames_games():
        return [Fragile]
"""


def session_of(
    registry, game_id, specs=("human", "human"), names=("Ann", "Bo"), now=None, **options
):
    game = registry.game(game_id)
    return Session(registry, Setup(game, take_seats(registry, game, specs, names), **options), now)


def do(session, *actions):
    """For the person at the keyboard. A text is a move."""
    for action in actions:
        now = session.act(
            session.snapshot.local_side, Play(action) if isinstance(action, str) else action
        )
    return now


def moves(session):
    return [ply.text for ply in session.snapshot.history.plies]


def scores(session):
    return [side.score for side in session.snapshot.sides]


def poll_until(session, condition, hold=False):
    deadline = time.monotonic() + 60
    while not condition(session.snapshot):
        assert time.monotonic() < deadline
        session.poll(0.05, hold)


def let_ai_move(session):
    revision = session.snapshot.revision
    poll_until(session, lambda now: now.revision != revision)


def test_undo_after_mate_takes_the_point_back(registry):
    session = session_of(registry, "chess", moves="e4 f6 d4 g5")
    assert (do(session, "Qh5").ending, scores(session)) == (("Ann wins", "checkmate"), [1, 0])
    assert (do(session, Do.UNDO).over, scores(session)) == (False, [0, 0])


def test_two_people_take_back_one_move_unless_that_is_off(registry):
    session = session_of(registry, "chess", moves="e4 e5")
    do(session, Do.UNDO)
    assert moves(session) == ["e4"]
    with pytest.raises(RefusedError, match="takebacks are off"):
        do(session_of(registry, "chess", moves="e4 e5", takebacks=False), Do.UNDO)


def test_against_an_ai_undo_and_redo_stop_at_the_persons_turn(registry):
    with session_of(registry, "connect4", ("easy", "human"), moves="445") as session:
        assert (do(session, Do.UNDO).can_undo, moves(session)) == (False, ["4"])
        do(session, Do.REDO)
        assert moves(session) == ["4", "4", "5"]


def test_sides_swap_and_two_equal_names_keep_their_own_scores(registry):
    session = session_of(registry, "connect4", names=("Al", "Al"))
    assert (do(session, Do.RESIGN).ending[0], scores(session)) == ("Al (Yellow) wins", [0, 1])
    do(session, Do.REMATCH)
    assert scores(session) == [1, 0]


@pytest.mark.parametrize(
    ("before", "side", "action", "cause"),
    [
        ([], 1, Play("4"), "not your turn"),
        ([], None, Play("4"), "not yours"),
        ([], 0, Play("8"), "no such column"),
        (["4", "4"], 0, Play("4", revision=1), "position has changed"),
        ([Do.PAUSE], 0, Play("4"), "paused"),
        ([Do.RESIGN], 0, Play("4"), "over"),
        ([], 1, Do.ACCEPT, "nothing has been offered"),
        ([Do.OFFER_DRAW], 0, Do.ACCEPT, "nothing has been offered"),
        ([Do.OFFER_DRAW, "4"], 1, Do.ACCEPT, "nothing has been offered"),
        ([], 1, Do.OFFER_DRAW, "not your turn"),
        ([], 0, Do.REDO, "nothing to redo"),
        ([], 0, Do.HURRY, "not thinking"),
    ],
)
def test_an_action_that_is_refused_changes_nothing(registry, before, side, action, cause):
    session = session_of(registry, "connect4")
    now = do(session, *before) if before else session.snapshot
    with pytest.raises((RefusedError, MoveError), match=cause):
        session.act(side, action)
    assert session.snapshot == now


def test_nobody_acts_for_a_computer(registry):
    with session_of(registry, "connect4", ("random", "random")) as session:
        for side, action in (0, Play("4")), (0, Do.RESIGN), (None, Do.RESIGN), (None, Play("4")):
            with pytest.raises(RefusedError):
                session.act(side, action)
        assert session.act(None, Do.PAUSE).paused


def test_a_side_resigns_for_itself_and_a_draw_needs_the_other(registry):
    assert session_of(registry, "chess").act(1, Do.RESIGN).outcome.result == "1-0"
    session = session_of(registry, "chess")
    assert (do(session, Do.OFFER_DRAW).offer, session.act(1, Do.DECLINE).offer) == (0, None)
    do(session, Do.OFFER_DRAW)
    assert session.act(1, Do.ACCEPT).ending == ("Draw", "by agreement")


def test_a_snapshot_never_changes(registry):
    session = session_of(registry, "connect4")
    first = session.snapshot
    second = session.act(0, Play("4", first.revision))
    assert (len(first.view.pieces), len(second.view.pieces), first.history.plies) == (0, 1, ())
    assert (list(first.gestures), second.revision > first.revision) == (list("1234567"), True)
    assert do(session, Do.PAUSE).gestures == {}
    with pytest.raises(FrozenInstanceError):
        first.paused = True


def test_an_answer_to_an_older_position_is_never_played(registry):
    stages = lambda now: True, lambda now: now.thought, lambda now: not now.thinking
    with session_of(registry, "chess", ("human", "minimax:depth=3")) as session:
        for stage in stages:
            do(session, "d4")
            session.poll(hold=True)
            poll_until(session, stage, hold=True)
            do(session, Do.UNDO, "c4")
            let_ai_move(session)
            assert (session.poll(0.1).thought, moves(session)[0], len(moves(session))) == (
                None,
                "c4",
                2,
            )
            do(session, Do.UNDO)
    assert workers_of() == []


def test_a_player_that_ignores_a_stop_is_replaced(install_plugin):
    with session_of(install_plugin("mischief", MISCHIEF), "connect4", ("human", "deaf")) as session:
        do(session, "4")
        poll_until(session, lambda now: now.thought)
        do(session, Do.UNDO)
        do(session, "5")
        let_ai_move(session)
        assert moves(session) == ["5", "1"]


@pytest.mark.parametrize(
    ("spec", "cause"), [("cheat", "cheat chose an illegal move"), ("dies", "ended")]
)
def test_a_failing_player_ends_the_round_with_a_message(install_plugin, spec, cause):
    with session_of(install_plugin("mischief", MISCHIEF), "connect4", (spec, "human")) as session:
        let_ai_move(session)
        assert cause in session.snapshot.fault
        assert (session.record().result, scores(session)[1]) == ("*", 0)
        do(session, Do.REMATCH)
        assert session.snapshot.person_to_move


def test_a_failing_game_ends_on_its_last_good_position(install_plugin):
    session = session_of(install_plugin("mischief", MISCHIEF), "fragile", moves="d1")
    do(session, "f1")
    assert "Race failed: ZeroDivisionError" in session.snapshot.fault
    assert moves(session) == ["d1"]


def test_every_round_is_saved_after_every_move(registry, tmp_path):
    path = tmp_path / "game.json"
    session = session_of(registry, "connect4", save_path=path)
    do(session, "4")
    do(session, Do.RESIGN)
    do(session, Do.REMATCH)
    do(session, "2")
    saved = [(r.names, r.moves, r.result) for r, *_ in load_games(path, registry)]
    assert saved == [(("Ann", "Bo"), ("4",), "1-0"), (("Bo", "Ann"), ("2",), "*")]


def test_a_failed_save_is_said_once_and_the_game_goes_on(registry, tmp_path):
    session = session_of(registry, "connect4", save_path=tmp_path / "missing" / "game.json")
    do(session, "4")
    assert len(session.notices) == 1
    assert "cannot save" in session.notices[0]
    assert moves(session) == ["4"]


def test_a_player_may_prepare_slowly_and_start_processes(install_plugin):
    source = """
        import multiprocessing, time
        from boardgames import *

        class Slow(Player):
            id = title = "slow"
            def prepare(self, game, wait=True):
                time.sleep(2.5)
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    self.column = pool.apply(abs, (-2,))
            def choose(self, request):
                return Decision(self.column)
    """
    with session_of(
        install_plugin("slow", source, "Slow"), "connect4", ("slow", "human")
    ) as session:
        let_ai_move(session)
        assert (session.snapshot.fault, moves(session)) == ("", ["3"])


@pytest.mark.parametrize(
    "fault",
    [
        "def outcome(self, state): return state[0] > 2 or None",
        "def outcome(self, state): return Outcome(0, 'x', [(9, 9)]) if state[0] > 2 else None",
        "def view(self, state): return View(Grid(1, 13), {(0, 0): 'x'} if state[0] > 2 else {})",
        "def gesture(self, state, move): return Gesture((state[0], move))",
    ],
)
def test_a_game_that_answers_nonsense_ends_with_a_message(install_plugin, fault):
    source = (
        f"from boardgames import *\nfrom tests.support import Race\nclass Odd(Race):\n  {fault}"
    )
    session = session_of(install_plugin(f"odd{abs(hash(fault))}", source, "Odd"), "race")
    do(session, "d1")
    assert (session.snapshot.fault.startswith("Race failed"), moves(session)) == (True, [])
