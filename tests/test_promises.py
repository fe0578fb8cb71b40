"""What a release promises: its public names and commands stay, and its files keep opening."""

import re
import shutil
from contextlib import closing

import pytest

from boardgames import Line, Note
from boardgames.ai.learning import files
from boardgames.storage.game_files import load_games
from boardgames.storage.library import Library
from boardgames.storage.settings import Settings
from tests import public_api
from tests.support import ROOT, SAMPLES, match_of

REFERENCE = "".join(
    (ROOT / "docs" / page).read_text("utf-8") for page in ("plugins.md", "python.md")
)


def test_all_that_was_ever_pinned_still_works_by_position_and_by_name():
    assert list(public_api.broken(public_api.pinned(), public_api.current())) == []


def test_all_that_is_public_is_pinned():
    new = set(public_api.current()) - set(public_api.pinned())
    assert new == set(), "run python -m tests.public_api"


@pytest.mark.parametrize(
    ("now", "holds"),
    [
        ("f(a, b=1, d=0, *, c=2)", True),
        ("f(a=0, b=1, c=2, **more)", True),
        ("g(a, b=1, *, c=2)", False),
        ("f", False),
        ("f(x, b=1, *, c=2)", False),
        ("f(a, /, b=1, *, c=2)", False),
        ("f(a, d=0, b=1, *, c=2)", False),
        ("f(a, *, b=1, c=2)", False),
        ("f(a, b, *, c=2)", False),
        ("f(a, b=5, *, c=2)", False),
        ("f(a, b=1)", False),
        ("f(a, b=1, *, c=2, d)", False),
    ],
)
def test_the_pin_allows_additions_and_nothing_else(now, holds):
    assert (list(public_api.broken(["f(a, b=1, *, c=2)"], [now])) == []) == holds


def test_extending_the_pin_drops_no_name(tmp_path, monkeypatch):
    monkeypatch.setattr(public_api, "PIN", tmp_path / "pin.txt")
    public_api.PIN.write_text("boardgames.Gone\n")
    with pytest.raises(SystemExit, match="Gone: it is gone"):
        public_api.extend_pin()
    assert public_api.pinned() == ["boardgames.Gone"]


def test_the_reference_has_every_public_name():
    names = [path.split(".")[-1] for path, _ in public_api.exported()]
    assert [name for name in names if not re.search(rf"`{name}\b", REFERENCE)] == []


def test_saved_games_of_version_1_open(registry):
    plain, noted = load_games(SAMPLES / "games-v1.json", registry)
    assert (plain.record.names, plain.record.result) == (("Zoë", "明"), "1-0")
    assert plain.position == "4k3/8/8/8/8/8/8/5RK1 b - - 1 1"
    record = noted.record
    assert (record.clock, record.time_left, record.takebacks) == ("5+3", (290.5, 300), False)
    assert (record.tags, record.comments) == ({"Event": "Club"}, ("Before",))
    assert record.notes == {0: Note(("Bold",), (1,), (Line(moves=("d4",)),))}


def test_settings_of_version_1_open():
    settings = Settings(SAMPLES / "settings-v1.json")
    assert (settings.problem, settings.get("setup connect4", {})["options"]["width"]) == ("", 8)


def test_a_library_of_version_1_opens(registry, tmp_path):
    shutil.copy(SAMPLES / "library-v1.sqlite", path := tmp_path / "library.sqlite")
    with closing(Library(path)) as library:
        stored = [library.record(entry.id) for entry in reversed(library.entries())]
        assert stored == [game.record for game in load_games(SAMPLES / "games-v1.json", registry)]
        assert (library.unfinished(["chess"]).plies, library.count("zoe"), library.notices) == (
            1,
            1,
            [],
        )


@pytest.mark.parametrize(
    ("agent", "values"),
    [
        ("q", [0.0524, 0.0524, 0.0985, 0.02]),
        ("dqn", [0.0512, 0.0201, -0.0235, 0.0558]),
        ("ntuple", [0.4646, 0.4088, 0.3966, 0.3861]),
    ],
)
def test_models_of_version_1_open_with_their_values(registry, agent, values):
    game = registry.game("connect4", {"width": 4, "height": 4})
    learned = files.load(SAMPLES / f"model-{agent}-v1.npz", game)
    found = learned.values(learned.observe([match_of(game, "12").state]))[0]
    assert found.tolist() == pytest.approx(values, abs=1e-4)


def test_a_model_of_version_2_opens_with_its_values(registry):
    game = registry.game("connect4", {"width": 4, "height": 4})
    evaluation = files.load(SAMPLES / "model-value-v2.npz", game).evaluation
    scores = evaluation.score_moves(evaluation.observe(match_of(game, "12").state), range(4)).scores
    assert scores.tolist() == pytest.approx([0.173, 0.039, -0.1449, 0.0164], abs=1e-4)
