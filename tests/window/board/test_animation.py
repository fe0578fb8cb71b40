from boardgames.window.board.animation import Animation, still
from tests.support import match_of


def last_move(registry, game_id, moves, position=None):
    match = match_of(registry.game(game_id), moves, position)
    before, after = match.positions[-2:]
    return Animation(
        before.view, after.view, before.gestures[match.plies[-1].move].paths
    ), after.view


def test_castling_slides_the_rook_too(registry):
    animation, after = last_move(registry, "chess", "O-O", "4k3/8/8/8/8/8/8/4K2R w K")
    spots = {sprite.piece.letter: sprite.spot for sprite in animation.sprites(0.5, after.layout)}
    assert spots == {"k": (450, 50), "K": (550, 750), "R": (650, 750)}
    assert not animation.captures


def test_a_pawn_taken_en_passant_fades_away(registry):
    animation, after = last_move(registry, "chess", "e4 a6 e5 d5 exd6")
    visible = {(s.piece, s.spot) for s in animation.sprites(1.0, after.layout) if s.opacity}
    assert visible == {(s.piece, s.spot) for s in still(after, after.layout)}
    assert animation.captures


def test_a_disc_falls_from_the_lane(registry):
    animation, after = last_move(registry, "connect4", "4")
    rows = [animation.sprites(progress, after.layout)[0].spot[1] for progress in (0, 0.3, 0.6, 1)]
    assert rows == sorted(rows)
    assert (rows[0], round(rows[-1], 6)) == (-50, 550)
