"""The catalogues of the program and of the examples are complete, and fit their source."""

import ast
import gettext
import shlex
import subprocess
import sys
from functools import cache
from string import Formatter

import pytest

from boardgames import Messages, languages
from boardgames.core.phrase import translate
from scripts import catalogues
from tests.support import ROOT

CODES = catalogues.languages()
each_folder = pytest.mark.parametrize("folder", catalogues.FOLDERS, ids=lambda f: f.parent.name)
read = cache(catalogues.read)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def entries(catalogue):
    return {(each.context, tuple(forms(each.id))): each for each in catalogue if each.id}


def arguments(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def test_the_program_and_every_example_have_the_six_languages():
    assert {"de", "es", "fr", "pt", "ru", "zh"} <= set(CODES) <= set(languages.available())
    assert len(catalogues.FOLDERS) == 1 + len(list(ROOT.glob("examples/*/pyproject.toml")))


@each_folder
def test_the_template_is_up_to_date(folder):
    made = entries(catalogues.template_for(folder)).keys()
    assert made
    assert made ^ entries(read(folder / catalogues.TEMPLATE)).keys() == set(), "make catalogues"


@each_folder
def test_every_message_is_translated_with_the_same_arguments(folder):
    faults = []
    for code in CODES:
        translated = entries(read(catalogues.path_of(folder, code)))
        for key in entries(read(folder / catalogues.TEMPLATE)):
            message = translated.get(key)
            if not (message and catalogues.is_translated(message)):
                faults.append((code, "missing", key))
            elif any(arguments(text) != arguments(key[1][-1]) for text in forms(message.string)):
                faults.append((code, "other arguments", key))
    assert faults == []


@each_folder
def test_the_compiled_catalogues_are_up_to_date(folder):
    for path in (catalogues.path_of(folder, code) for code in CODES):
        with path.with_suffix(".mo").open("rb") as file:
            compiled = gettext.GNUTranslations(file)
        for (context, ids), message in entries(read(path)).items():
            if message.pluralizable:
                found = [compiled.ngettext(*ids, count) for count in (1, 2, 5, 10**6)]
                assert set(found) == set(message.string), path
            else:
                text = compiled.pgettext(context, *ids) if context else compiled.gettext(*ids)
                assert text == message.string, path


def faults_of_calls(source):
    """Calls of `tr` whose message cannot be extracted, or names other arguments than it gets."""
    for call in ast.walk(ast.parse(source)):
        name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
        if name not in ("tr", "tr.plural", "tr.in_context"):
            continue
        texts = call.args[: 1 if name == "tr" else 2]
        given = {word.arg for word in call.keywords} | ({"count"} if "plural" in name else set())
        if not all(isinstance(text, ast.Constant) for text in texts):
            yield ast.unparse(call)
        elif call.keywords and None not in given:
            named = {argument[0] for argument in arguments(texts[-1].value)}
            if named - given or given - named - {"count"}:
                yield ast.unparse(call)


def test_every_message_is_a_literal_that_names_its_arguments():
    assert len(list(faults_of_calls('tr(f"{a}"); tr("{a}", b=1); tr("{a}", a=1)'))) == 2
    paths = (path for folder in catalogues.FOLDERS for path in folder.parent.rglob("*.py"))
    sources = (text for path in paths if "import" in (text := path.read_text("utf-8")))
    assert [fault for source in sources for fault in faults_of_calls(source)] == []


def test_russian_has_three_plural_forms_and_its_own_digit_groups():
    tr = Messages(ROOT / "boardgames" / "any.py")
    texts = [tr.plural("{count:,} move", "{count:,} moves", n) for n in (21, 3, 1005)]
    russian = [translate(text, languages.available()["ru"]) for text in texts]
    assert russian == ["21 ход", "3 хода", "1\xa0005 ходов"]


def test_a_plugin_is_translated_as_the_manual_says(tmp_path):
    manual = (ROOT / "docs" / "languages.md").read_text("utf-8")
    (tmp_path / "mygame_game.py").write_text(manual.split("```python\n")[1].partition("```")[0])
    extract, init, compile_ = (line for line in manual.splitlines() if line.startswith("pybabel"))

    def run(line):
        command = [sys.executable, "-m", "babel.messages.frontend", *shlex.split(line)[1:]]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    run(extract)
    run(init)
    path = catalogues.path_of(tmp_path / "mygame.locale", "de")
    catalogue = catalogues.read(path)
    catalogue.get("Pass", "to skip a turn").string = "Passen"
    path.write_bytes(catalogues.as_po(catalogue))
    run(compile_)
    made = {"__file__": str(tmp_path / "mygame_game.py")}
    exec((tmp_path / "mygame_game.py").read_text(), made)
    shown = [translate(made[name], languages.available()["de"]) for name in ("button", "score")]
    assert shown == ["Passen", "3 discs"]
