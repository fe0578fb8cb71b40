import pytest

from boardgames import InputError
from boardgames.storage.settings import Settings


def test_two_copies_keep_each_others_settings():
    one, other = Settings(), Settings()
    one.set("muted", True)
    other.set("last game", "chess")
    assert (Settings().get("muted", False), Settings().get("last game", "")) == (True, "chess")


def test_a_value_of_the_wrong_type_gives_the_default():
    Settings().set("muted", "very")
    assert Settings().get("muted", False) is False


def test_a_damaged_file_is_set_aside_and_reported(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text("{oops")
    settings = Settings(path)
    settings.set("muted", True)
    assert "settings.json.damaged-1" in settings.problem
    assert (tmp_path / "settings.json.damaged-1").read_text() == "{oops"
    assert Settings(path).get("muted", False)


def test_a_newer_file_is_left_alone(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text('{"version": 99}')
    settings = Settings(path)
    settings.set("muted", True)
    assert "version 99" in settings.problem
    assert path.read_text() == '{"version": 99}'


def test_a_folder_that_cannot_be_written_is_reported_once(tmp_path):
    (tmp_path / "file").touch()
    settings = Settings(tmp_path / "file" / "settings.json")
    with pytest.raises(InputError, match="cannot save"):
        settings.set("muted", True)
    settings.set("names", ["A", "B"])
    assert settings.get("muted", False)


def test_a_newer_file_that_appears_later_is_left_alone_too(tmp_path):
    path = tmp_path / "settings.json"
    settings = Settings(path)
    path.write_text('{"version": 99}')
    with pytest.raises(InputError, match="version 99"):
        settings.set("muted", True)
    assert path.read_text() == '{"version": 99}'
