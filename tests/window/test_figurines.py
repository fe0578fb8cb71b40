import pytest

from boardgames.games.chess import StandardChess
from boardgames.window.ui import fonts


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("3.Nf3 Qxd5+ R1a3 Nbd7 Kh1#", "3.♞f3 ♛xd5+ ♜1a3 ♞bd7 ♚h1#"),
        ("exd8=Q+ O-O bxc3", "exd8=♛+ O-O bxc3"),
        ("Better is Bb5, Karl", "Better is ♝b5, Karl"),
        ("应走Nf3。", "应走♞f3。"),
        ("8/Kb6/8 w KQkq B12", "8/Kb6/8 w KQkq B12"),
    ],
)
def test_only_the_letters_in_moves_become_figurines(text, shown):
    assert StandardChess().with_figurines(text) == shown


def test_the_setting_changes_the_move_list_but_not_the_game_or_what_is_typed(sit, monkeypatch):
    def drawn():
        texts.clear()
        window.picture()
        return texts

    texts, render = [], fonts.render
    monkeypatch.setattr(fonts, "render", lambda text, *a: texts.append(text) or render(text, *a))
    window = sit("chess", moves="Nf3")
    assert "Nf3" in drawn()
    window.click("more", "more settings", "figurines", "done", "more", "more type")
    window.type("Nc6")
    assert {"♞f3", "Nc6"} <= set(drawn())
    assert fonts.family_for("♞") == fonts.DRAWN
    window.keys("enter")
    assert window.moves == ["Nf3", "Nc6"]
