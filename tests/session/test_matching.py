from contextlib import closing
from random import Random
from statistics import fmean

import pytest

from boardgames import Record, load_game
from boardgames.arena.rating import expected_score
from boardgames.core.clock import TimeControl
from boardgames.session import resumed
from boardgames.session.actions import Do, Play
from boardgames.session.matching import Result, level_for, levels_after, progress_in
from boardgames.session.session import Session
from boardgames.storage.library import Library
from tests.session.test_session import session_of


def after(*results):
    return list(levels_after(Result(*result) for result in results))[-1]


OPTIONS = load_game("connect4").settings


def level_of(name, game="connect4", **options):
    with closing(Library()) as library:
        return level_for(library, load_game(game, **options), name)


def test_a_win_raises_it_and_a_loss_lowers_it_within_the_ladder():
    assert [after(), after((4, 1)), after((4, 0.5)), after((4, 0))] == [4, 7, 4, 1]
    assert after((4, 0), (1, 0)) == 1
    assert after((19, 1), (20, 1)) == 20


def test_help_stops_a_rise_but_not_a_fall():
    assert [after((4, 1, True)), after((4, 0, True))] == [4, 1]


def test_a_result_against_a_far_level_moves_it_only_by_surprise():
    assert [after((18, 0)), after((12, 1), (2, 1)), after((12, 1), (5, 0))] == [4, 15, 2]


@pytest.mark.parametrize("step", [40, 200])
@pytest.mark.parametrize("strength", [3, 9, 15])
def test_it_gives_an_even_game_from_the_eleventh(strength, step):
    scores = []
    for seed in range(40):
        rng, results = Random(seed), []
        for _ in range(40):
            *_, level = levels_after(results)
            results.append(Result(level, rng.random() < expected_score(step * (strength - level))))
        scores.append(fmean(result.points for result in results[10:]))
    assert 0.44 < fmean(scores) < 0.56
    assert sum(0.35 <= score <= 0.65 for score in scores) >= 38


def test_each_round_has_the_level_that_the_last_led_to(registry):
    with session_of(registry, "connect4", ("human", "level"), ("Ann", "")) as session:
        assert session.snapshot.sides[1].label == "Level 4"
        session.act(0, Play("4"))
        assert session.act(0, Do.RESIGN).next_level == 1
        now = session.act(0, Do.REMATCH)
        assert (now.sides[0].label, now.sides[0].seat.spec) == ("Level 1", "level:n=1")
        assert (now.sides[0].score, now.next_level) == (1, None)
    assert [level_of("Ann"), level_of("Bo"), level_of("Ann", "chess")] == [1, 4, 4]
    assert level_of("Ann", connect=3) == 4


def test_a_continued_game_keeps_its_level_and_goes_on_matching(registry):
    with session_of(registry, "connect4", ("human", "level"), ("Ann", "")) as session:
        session.act(0, Play("4"))
    with closing(Library()) as library:
        library.save(Record("connect4", OPTIONS, None, ("Ann", "X"), ("human", "level:n=9"), "1-0"))
        setup = resumed(registry, library, library.unfinished(["connect4"]).id)
    with Session(registry, setup) as session:
        assert session.snapshot.sides[1].label == "Level 4"
        assert session.act(0, Do.RESTART).sides[1].label == "Level 12"


@pytest.mark.parametrize("help_", [None, Do.HINT, Do.UNDO, Do.CONSULT, "start"])
def test_a_helped_game_is_marked(registry, help_):
    moves = "44" if help_ == "start" else ""
    with session_of(registry, "connect4", ("human", "level:n=2"), moves=moves) as session:
        session.act(0, Play("4"))
        while not session.poll(0.1).person_to_move:
            pass
        if isinstance(help_, Do):
            session.act(0, help_)
        session.act(0, Do.RESIGN)
    with closing(Library()) as library:
        (progress,) = progress_in(library.finished())
    assert progress.results == [Result(2, 0, help_ is not None)]


@pytest.mark.parametrize(("own", "levels", "helped"), [(5, 1, True), (1, 5, False), (5, 5, False)])
def test_more_time_than_the_level_has_is_help(registry, own, levels, helped):
    clocks = {"clock": TimeControl(own), "second_clock": TimeControl(levels)}
    with session_of(registry, "connect4", ("human", "level:n=2"), **clocks) as session:
        assert ("Helped" in session.record().tags) == helped


def test_a_plugin_that_has_the_id_keeps_it(install_plugin):
    source = """
        from boardgames import Decision, Player
        class Mine(Player):
            id, title = "level", "Mine"
            def choose(self, request):
                return Decision(request.candidates[-1])"""
    registry = install_plugin("mine", source, "Mine")
    with session_of(registry, "connect4", ("level", "human"), ("", "")) as session:
        while not (now := session.poll(0.1)).history.plies:
            assert not now.fault
    assert (registry.skipped, now.sides[0].label, now.history.plies[0].text) == ([], "Mine", "7")


def test_only_a_persons_own_games_against_a_level_count():
    def game(players, names=("Ann", "X")):
        return Record("chess", {}, None, names, players, "1-0")

    with closing(Library()) as library:
        library.add_imported([game(("human", "level:n=9"))], "file")
        for players in (("human", "hard"), ("easy", "level:n=9"), ("human", "level:n=99")):
            library.save(game(players))
        library.save(game(("human", "level:n=9"), ("Bo", "Ann")))
        assert [(each.name, each.levels) for each in progress_in(library.finished())] == [
            ("Bo", [4, 12])
        ]
    assert level_of("Ann", "chess") == 4
