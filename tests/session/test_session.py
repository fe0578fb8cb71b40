import time

import pytest

from boardgames.session import Setup, Table, take_seats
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


def table_of(registry, game_id, specs=("human", "human"), names=("Ann", "Bo"), **options):
    game = registry.game(game_id)
    return Table(registry, Setup(game, take_seats(registry, game, specs, names), **options))


def think_until(table, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        table.think(0.05)


def let_ai_move(table):
    think_until(table, lambda: table.answer or table.over)
    if table.answer:
        table.play_answer()


def test_undo_after_mate_takes_the_point_back(registry):
    table = table_of(registry, "chess", moves="e4 f6 d4 g5")
    table.play_text("Qh5")
    assert (table.verdict, table.score(0)) == (("Ann wins", "checkmate"), 1)
    table.undo()
    assert (table.over, table.score(0)) == (False, 0)


@pytest.mark.parametrize(("takebacks", "left"), [(True, ["e4"]), (False, ["e4", "e5"])])
def test_two_people_take_back_one_move_unless_that_is_off(registry, takebacks, left):
    table = table_of(registry, "chess", moves="e4 e5", takebacks=takebacks)
    table.undo()
    assert table.match.notation == left


def test_against_an_ai_undo_and_redo_stop_at_the_persons_turn(registry):
    with table_of(registry, "connect4", ("easy", "human"), moves="445") as table:
        table.undo()
        assert (table.match.notation, table.can_undo) == (["4"], False)
        table.redo()
        assert table.match.notation == ["4", "4", "5"]


def test_sides_swap_and_two_equal_names_keep_their_own_scores(registry):
    table = table_of(registry, "connect4", names=("Al", "Al"))
    table.resign()
    assert (table.verdict[0], table.score(0), table.score(1)) == ("Al (Yellow) wins", 0, 1)
    table.next_round()
    assert (table.score(0), table.score(1)) == (1, 0)


def test_an_answer_to_an_older_position_is_never_played(registry):
    with table_of(registry, "chess", ("human", "minimax:depth=3")) as table:
        for think_first in (lambda: True, lambda: table.thought, lambda: table.answer):
            table.play_text("d4")
            table.think()
            think_until(table, think_first)
            table.undo()
            table.play_text("c4")
            let_ai_move(table)
            table.think(0.1)
            assert (table.match.notation[0], len(table.match.plies), table.answer) == (
                "c4",
                2,
                None,
            )
            table.undo()
    assert workers_of() == []


def test_a_player_that_ignores_a_stop_is_replaced(install_plugin):
    with table_of(install_plugin("mischief", MISCHIEF), "connect4", ("human", "deaf")) as table:
        table.play_text("4")
        think_until(table, lambda: table.thought)
        table.undo()
        table.play_text("5")
        let_ai_move(table)
        assert table.match.notation == ["5", "1"]


@pytest.mark.parametrize(
    ("spec", "cause"), [("cheat", "cheat chose an illegal move"), ("dies", "ended")]
)
def test_a_failing_player_ends_the_round_with_a_message(install_plugin, spec, cause):
    with table_of(install_plugin("mischief", MISCHIEF), "connect4", (spec, "human")) as table:
        let_ai_move(table)
        assert cause in table.fault
        assert (table.match.result, table.score(1)) == ("*", 0)
        table.next_round()
        assert table.person_to_move


def test_a_failing_game_ends_on_its_last_good_position(install_plugin):
    table = table_of(install_plugin("mischief", MISCHIEF), "fragile", moves="d1")
    table.play(2)
    assert "Race failed: ZeroDivisionError" in table.fault
    assert table.match.notation == ["d1"]


def test_every_round_is_saved_after_every_move(registry, tmp_path):
    path = tmp_path / "game.json"
    table = table_of(registry, "connect4", save_path=path)
    table.play_text("4")
    table.resign()
    table.next_round()
    table.play_text("2")
    saved = [(r.names, r.moves, r.result) for r, *_ in load_games(path, registry)]
    assert saved == [(("Ann", "Bo"), ("4",), "1-0"), (("Bo", "Ann"), ("2",), "*")]


def test_a_failed_save_is_said_once_and_the_game_goes_on(registry, tmp_path):
    table = table_of(registry, "connect4", save_path=tmp_path / "missing" / "game.json")
    table.play_text("4")
    assert len(table.notices) == 1
    assert "cannot save" in table.notices[0]
    assert table.match.notation == ["4"]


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
    with table_of(install_plugin("slow", source, "Slow"), "connect4", ("slow", "human")) as table:
        let_ai_move(table)
        assert (table.fault, table.match.notation) == ("", ["3"])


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
    table = table_of(install_plugin(f"odd{abs(hash(fault))}", source, "Odd"), "race")
    table.play(3)
    assert (table.fault.startswith("Race failed"), table.match.plies) == (True, [])
