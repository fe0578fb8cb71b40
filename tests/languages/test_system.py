import ctypes
import plistlib
from pathlib import Path
from types import SimpleNamespace

import pytest

from boardgames import languages
from boardgames.core.language import ENGLISH
from boardgames.languages import system
from boardgames.languages.catalogues import Translated
from tests.languages.made_up import MADE_UP, english_in


@pytest.fixture(autouse=True)
def a_bare_system(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    pretend(monkeypatch, "linux")
    known = {"en": ENGLISH} | {code: Translated(code) for code in ("de", "fr", "pt", "pt_PT", "zh")}
    monkeypatch.setattr(languages, "available", lambda: known)


def pretend(monkeypatch, platform):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))


@pytest.fixture
def preferences(monkeypatch, tmp_path):
    """The file of a Mac's preferences, which is not written yet."""
    pretend(monkeypatch, "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    path = tmp_path / system.MAC_PREFERENCES
    path.parent.mkdir(parents=True)
    return path


def chosen(setting=""):
    return languages.chosen(setting, pytest.fail).code


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({"LANG": "sv_SE.UTF-8"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": ""}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "fr_FR"}, "fr"),
        ({"LC_MESSAGES": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LC_ALL": "de_DE", "LANGUAGE": "sv:fr:de"}, "fr"),
        ({"LC_ALL": "C", "LANGUAGE": "de"}, "en"),
    ],
)
def test_linux_is_asked_through_its_variables(monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert chosen() == code


@pytest.mark.parametrize("kind", [plistlib.FMT_BINARY, plistlib.FMT_XML])
def test_macos_is_asked_through_its_preferences_unless_a_variable_is_set(
    preferences, monkeypatch, kind
):
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["sv-SE", "zh-Hans-CN"]}, fmt=kind))
    assert chosen() == "zh"
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    assert chosen() == "fr"


@pytest.mark.parametrize(
    "content",
    [
        None,
        b"",
        b"bplist00 cut short",
        b"<?xml version='1.0'?><plist><dict>",
        *map(plistlib.dumps, [[], {}, {"AppleLanguages": 7}, {"AppleLanguages": [7]}]),
    ],
    ids=range(8),
)
def test_missing_or_damaged_preferences_mean_english(preferences, content):
    if content is not None:
        preferences.write_bytes(content)
    assert chosen() == "en"


@pytest.mark.parametrize(
    ("number", "code"), [(0x0C07, "de"), (0x0416, "pt"), (0x0804, "zh"), (0x1400, "en")]
)
def test_windows_is_asked_for_the_language_of_its_menus(monkeypatch, number, code):
    pretend(monkeypatch, "win32")
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    assert chosen() == code


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        (["de_AT.UTF-8"], "de"),
        (["de_DE@euro"], "de"),
        ([" DE "], "de"),
        (["pt-BR"], "pt"),
        (["pt-pt"], "pt_PT"),
        (["", "sv", "en-US", "de"], "en"),
        (["sv", "POSIX", "../de"], None),
        ([], None),
    ],
)
def test_the_best_match_is_the_first_that_there_is(tags, code):
    assert languages.best_match(tags) is languages.available().get(code)


def test_the_variable_comes_before_the_setting_and_that_before_the_system(monkeypatch):
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    assert (chosen(), chosen("fr"), chosen("en"), chosen("gone")) == ("de", "fr", "en", "de")
    monkeypatch.setenv(languages.VARIABLE, "")
    assert (chosen("fr"), languages.is_overridden()) == ("fr", False)
    monkeypatch.setenv(languages.VARIABLE, "zh")
    assert (chosen("fr"), languages.is_overridden()) == ("zh", True)


def test_a_bad_value_of_the_variable_is_named_and_passed_over(monkeypatch):
    monkeypatch.setenv(languages.VARIABLE, "Elvish")
    complaints = []
    assert languages.chosen("fr", complaints.append).code == "fr"
    assert complaints == [
        "BOARDGAMES_LANGUAGE is 'Elvish', but it must be one of en, de, fr, pt, pt_PT, zh"
    ]
    assert english_in(complaints[0]) == ["Elvish"]
    assert not languages.is_overridden()


def test_an_encoding_must_have_the_letters_of_a_language():
    assert languages.fits_encoding(ENGLISH, "ascii")
    assert languages.fits_encoding(MADE_UP, "utf-8")
    assert not languages.fits_encoding(MADE_UP, "latin-1")
