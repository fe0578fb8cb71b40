import time
from random import Random

import pytest

from boardgames import Clock, Level, Limits, Match
from boardgames.ai import Master, Minimax, jit
from boardgames.ai.jit.kernels import SEARCH, load_kernel
from boardgames.testing import ConformanceError, check_game
from tests.games.chess.test_rules import SUITES, king_capture_cases, perft_cases
from tests.support import BUILT_IN, Race, match_of, random_match


def decide(match, limits=None, report=lambda decision: None, **options):
    master = Master(**options)
    master.prepare(match.game)
    return match.ask(master, 1, limits, report)


def word(match, **options):
    return match.position.notate(decide(match, **options).move)


def kernel_perft(game, fen, depth):
    kernel = load_kernel(game)
    from boardgames.ai.compiled.workspace import perft

    return perft(kernel, game.read_position(fen), depth)


@pytest.mark.parametrize("suite", [*SUITES, "perft_tricky_sedlak"])
def test_the_chess_kernel_matches_the_public_move_counts(registry, suite):
    cases = list(perft_cases(suite, 5_000_000))
    assert cases
    for fen, depth, nodes in cases:
        assert kernel_perft(registry.game("chess"), fen, depth) == nodes, fen


def test_the_king_capture_kernel_matches_the_public_move_counts(registry):
    for fen, depth, nodes in king_capture_cases():
        assert kernel_perft(registry.game("kingcapture"), fen, depth) == nodes, fen


@pytest.mark.parametrize(("width", "height"), [(8, 7), (4, 15), (12, 4), (9, 5)])
def test_the_connect_four_kernel_agrees_on_boards_that_fill_the_word(registry, width, height):
    game = registry.game("connect4", {"width": width, "height": height})
    assert game.kernel_module()
    assert check_game(game, games=15)


def test_the_check_catches_rules_that_differ_from_the_kernel(registry):
    class NoEdge(registry.games["connect4"]):
        def ordered_moves(self, state):
            return [m for m in super().ordered_moves(state) if m or state.ply != 3]

    with pytest.raises(ConformanceError, match="kernel differs from the rules: it lists"):
        check_game(NoEdge())


def test_forced_results_agree_with_exhaustive_search(registry):
    game, checked = registry.game("connect4", {"width": 5, "height": 4}), 0
    for seed in range(40):
        match = random_match(game, Random(seed), 8)
        if not match.outcome:
            truth, found = (
                match.ask(Minimax(depth=20)).score,
                decide(match, depth=60, table=1).score,
            )
            assert found == truth or (truth.result, found.result) == ("draw", None)
            checked += truth.result != "draw"
    assert checked > 10


@pytest.mark.parametrize("threads", [1, 2])
def test_it_finds_a_mate_and_its_length(registry, threads):
    match = match_of(registry.game("chess"), "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1")
    decision = decide(match, depth=12, threads=threads)
    assert match.position.notate_line(decision.line) == ["Bxf7+", "Ke7", "Nd5#"]
    assert (decision.score.result, decision.score.moves) == ("win", 2)


def test_it_plays_on_when_lost(registry):
    assert word(match_of(registry.game("chess"), "", "7k/8/6K1/8/8/8/8/R7 b"), depth=8) == "Kg8"
    assert word(match_of(registry.game("connect4"), "4242415"), depth=8) == "4"


def test_it_knows_repetitions_from_the_games_history(registry):
    game, fen = registry.game("chess"), "6k1/8/8/8/8/8/q7/6NK b"
    match = match_of(game, "Kh8 Nf3 Kg8 Ng1 Kh8 Nf3 Kg8", fen)
    assert (word(match, depth=6), int(decide(match, depth=6).score)) == ("Ng1", 0)
    assert int(decide(match_of(game, "", match.position_text), depth=6).score) < -300


def test_stalemate_wins_in_king_capture_alone(registry):
    fen = "k7/P7/2K5/8/8/8/8/8 w"
    assert decide(match_of(registry.game("kingcapture"), "", fen), depth=8).score.result == "win"
    assert abs(int(decide(match_of(registry.game("chess"), "", fen), depth=8).score)) < 50


@pytest.mark.parametrize("piece", "QR")
def test_it_mates_a_bare_king(registry, piece):
    match, master = (
        match_of(registry.game("chess"), "", f"8/8/8/3k4/8/8/8/{piece}6K w"),
        Master(nodes=40_000),
    )
    master.prepare(match.game)
    while not match.outcome:
        match.play(match.ask(master, 1).move)
    assert match.outcome.reason == "checkmate"


@pytest.mark.parametrize("game_id", BUILT_IN)
def test_it_keeps_to_its_limits_and_a_seed_repeats_it(registry, game_id):
    match = Match(registry.game(game_id))
    assert decide(match, depth=5).depth == 5
    assert decide(match, nodes=20_000) == decide(match, nodes=20_000)
    assert 20_000 <= decide(match, nodes=20_000).nodes < 20_200
    assert decide(match, nodes=1).move in match.position.moves
    assert decide(match, Limits(clock=Clock(0.001))).move in match.position.moves


def test_it_reports_as_it_goes_and_stops_on_request(registry):
    match, reports = Match(registry.game("chess")), []
    decision = decide(match, Limits(stopped=lambda: len(reports) > 2), reports.append, time=600)
    assert reports[0].depth <= reports[-1].depth <= decision.depth
    assert all(report.line[0] == report.move and report.nodes for report in reports)


def test_a_game_or_a_board_with_no_kernel_gets_the_python_search(registry):
    assert decide(Match(Race()), depth=12).proven
    wide = match_of(registry.game("connect4", {"width": 12}), "1 12 1 12 1")
    assert word(wide, depth=4) == "1"


def test_in_python_it_outlasts_its_second_to_look_further_than_the_top_level(registry, monkeypatch):
    monkeypatch.setattr("boardgames.ai.players.master.DEFAULT_SECONDS", 0.001)
    monkeypatch.setattr("boardgames.ai.players.master.SECONDS_TO_PASS_THE_LEVELS", 600)
    game = registry.game("connect4", {"width": 12})
    monkeypatch.setattr(game, "numbered_levels", {1: Level(1, 100), 20: Level(20, 4_000)})
    assert 8_000 <= decide(Match(game)).nodes < 9_000
    assert decide(Match(game), Limits(stopped=lambda: True)).nodes < 4_000
    assert decide(Match(game), nodes=500).nodes == 500
    monkeypatch.setattr("boardgames.ai.players.master.SECONDS_TO_PASS_THE_LEVELS", 0)
    assert decide(Match(game)).nodes < 4_000


@pytest.mark.parametrize("levels", [{1: Level(1, 1), 20: Level(1, 1)}, "something else"])
def test_in_python_it_has_its_second_whatever_the_levels_are(registry, monkeypatch, levels):
    monkeypatch.setattr("boardgames.ai.players.master.DEFAULT_SECONDS", 600)
    monkeypatch.setattr("boardgames.ai.players.master.SECONDS_TO_PASS_THE_LEVELS", 600)
    game, reports = registry.game("connect4", {"width": 12}), []
    monkeypatch.setattr(game, "numbered_levels", levels)
    limits = Limits(stopped=lambda: any(report.depth > 5 for report in reports))
    assert decide(Match(game), limits, reports.append).depth > 5


@pytest.mark.parametrize("clock", [Clock(0.0), Clock(1, 5), Clock(300, 3), Clock(60, 0, 1)])
def test_a_move_never_takes_the_whole_clock(clock):
    usual, most = Limits(clock=clock).time_budget()
    assert 0 <= usual <= most <= 0.6 * clock.remaining


def test_without_an_increment_time_is_kept_for_many_more_instant_moves():
    left = 1.0
    for _ in range(100):
        left -= Limits(clock=Clock(left)).time_budget()[0] + 0.004
    assert left > 0


@pytest.mark.parametrize("fen", ["k7/8/8/P7/8/1K6/8/2B5 w", "5b2/8/6k1/8/7p/8/8/7K b"])
def test_the_wrong_bishop_is_still_a_draw_in_a_deep_search(registry, fen):
    assert abs(int(decide(Match(registry.game("chess"), fen), nodes=300_000).score)) < 60


def test_scores_do_not_creep_toward_a_mate(registry, monkeypatch):
    match = Match(registry.game("chess"), "8/8/8/8/8/4K3/p7/1k3Q2 b")
    monkeypatch.setattr("boardgames.ai.compiled.driver.SECONDS_BETWEEN_REPORTS", 0)
    reports = []
    reports.append(decide(match, report=reports.append, nodes=600_000, table=8))
    assert all(each.score.result or abs(int(each.score)) < 10_000 for each in reports)


def test_a_helper_thread_that_finishes_first_does_not_end_the_search(registry, monkeypatch):
    match = Match(registry.game("chess"), "7k/8/6K1/8/8/8/8/R7 w")
    master = Master(depth=4, threads=2)
    master.prepare(match.game)
    searcher = master._engines.get(match.game).searcher
    deepen = searcher._deepen

    def with_a_late_leader(workspace, *limits):
        if workspace is searcher._workspaces[0]:
            time.sleep(0.2)
            deepen(workspace, *limits)

    monkeypatch.setattr(searcher, "_deepen", with_a_late_leader)
    assert str(match.ask(master).score) == "wins in 1"


def test_a_zugzwang_near_the_root_is_not_hidden_by_a_pass(registry):
    match = match_of(game := registry.game("chess"), "", "kbK5/pp6/1P6/8/8/8/8/R7 w")
    master = registry.player("master:nodes=600000", game)
    master.prepare(game)
    assert match.position.notate(match.ask(master, 1).move) == "Ra6"


ZUGZWANGS = [
    ("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6"),
    ("r7/8/8/8/8/1p6/PP6/KBk5 b", "Ra3"),
]


@pytest.mark.parametrize("spec", ["master:nodes=300000", "master:time=0.2", "level:n=20"])
@pytest.mark.parametrize(("position", "key"), ZUGZWANGS)
def test_a_mate_in_two_by_zugzwang_is_found(registry, spec, position, key):
    match = match_of(game := registry.game("chess"), "", position)
    (player := registry.player(spec, game)).prepare(game)
    decision = match.ask(player)
    assert (match.position.notate(decision.move), str(decision.score)) == (key, "wins in 2")
    assert len(decision.line) == 3


def test_no_short_mate_is_missed_or_made_up(registry):
    game, rng, mates = registry.game("chess"), Random(5), 0

    def mates_within(state, moves):
        def holds(after):
            replies = game.moves(after)
            if not replies or moves == 1:
                return not replies and game.outcome(after).winner is not None
            return all(mates_within(game.play(after, reply), moves - 1) for reply in replies)

        return any(holds(game.play(state, move)) for move in game.moves(state))

    for _ in range(40):
        match = match_of(game, "", "7k/5p2/8/4N1K1/8/8/3Q4/8 w")
        while len(match.plies) < 6 and not match.outcome:
            match.play(rng.choice(match.position.moves))
        if not match.outcome:
            score = decide(match, nodes=1, table=1).score
            found = bool(score and score.result == "win" and score.moves <= 2)
            assert found == mates_within(match.state, 2), match.position_text
            mates += found
    assert mates


def test_on_a_clock_an_unsettled_move_gets_more_time():
    jit.load(SEARCH)
    from boardgames.ai.compiled.deepening import Result, share_of_time

    def share(move=1, score=0, effort=0.9):
        earlier = [Result(depth, 0, [1], True, 0.9) for depth in range(1, 9)]
        return share_of_time([*earlier, Result(9, score, [move], True, effort)], 180)

    assert share() < 0.5
    assert min(share(move=2), share(score=-40), share(effort=0.3)) > 1.5 * share()
