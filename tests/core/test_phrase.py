import copy
import csv
import json
import pickle
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

import numpy as np
import pytest

from boardgames.core.errors import InputError
from boardgames.core.language import ENGLISH
from boardgames.core.phrase import (
    all_of,
    capitalised,
    joined,
    number,
    one_of,
    sentences,
    tr,
    translate,
    with_commas,
    with_detail,
)
from boardgames.core.template import Template, from_json
from boardgames.core.text import printable
from boardgames.languages.catalogues import Translated

CATALOGUE = {
    "White": "Weiß",
    "Black": "Schwarz",
    "{name} wins": "{name} gewinnt",
    "Result: {result}": "Ergebnis: {result}",
    "{count:,} move": "{count:,} Zug",
    "{count:,} moves": "{count:,} Züge",
    "a result|Draw": "Remis",
    "it is late": "es ist spät",
    "who is next?": "¿wer folgt?",
    "{name} loses": "{nmae} verliert",
}


class German(Translated):
    def look_up(self, message, count):
        text = message.plural if message.plural and count != 1 else message.text
        return CATALOGUE.get(f"{message.context}|{text}".lstrip("|"), text)


def both(text):
    return text, translate(text, German("de"))


def moves(count):
    return tr.plural("{count:,} move", "{count:,} moves", count)


WHITE, BLACK = tr("White"), tr("Black")
WIN = tr("{name} wins", name=WHITE)
EVERY_KIND = [
    WHITE,
    tr("Result: {result}", result=WIN),
    tr.in_context("a result", "Draw"),
    moves(1_000),
    number(0.5, ".2f"),
    with_detail(WIN, moves(2)),
    all_of([WHITE, BLACK]),
    sentences(tr("it is late"), WIN),
    printable(tr("{name} wins", name="A\x1b[31m\nB")),
    Template("test.win", tr("{name} wins"))(name=WHITE),
]


def test_a_phrase_is_its_english_until_it_is_translated():
    assert both(WIN) == ("White wins", "Weiß gewinnt")
    assert translate(WIN, ENGLISH) == "White wins"
    assert {"White wins": 1}[WIN] == 1


def test_other_text_is_never_translated():
    assert both("White") == ("White", "White")
    assert both(tr("{name} wins", name="White"))[1] == "White gewinnt"


def test_phrases_nest_also_through_an_error():
    assert both(tr("Result: {result}", result=WIN))[1] == "Ergebnis: Weiß gewinnt"
    assert both(tr("Result: {result}", result=InputError(WIN)))[1] == "Ergebnis: Weiß gewinnt"


def test_a_context_selects_its_own_translation():
    assert both(tr.in_context("a result", "Draw")) == ("Draw", "Remis")
    assert both(tr.in_context("a verb", "Draw")) == ("Draw", "Draw")


@pytest.mark.parametrize(
    ("count", "texts"),
    [
        (0, ("0 moves", "0 Züge")),
        (1, ("1 move", "1 Zug")),
        (np.int64(1), ("1 move", "1 Zug")),
        (1_200, ("1,200 moves", "1.200 Züge")),
    ],
)
def test_a_count_picks_the_form(count, texts):
    assert both(moves(count)) == texts


def test_numbers_have_the_readers_signs():
    assert both(number(1234.5, ",.1f")) == ("1,234.5", "1.234,5")
    assert both(number(0.25, ".0%")) == ("25%", "25\N{NO-BREAK SPACE}%")


def test_lists():
    assert both(all_of([WHITE, BLACK, "Cy"])) == ("White, Black and Cy", "Weiß, Schwarz und Cy")
    assert both(one_of(iter([WHITE, BLACK]))) == ("White or Black", "Weiß oder Schwarz")
    assert both(all_of([WHITE])) == ("White", "Weiß")
    assert both(all_of([])) == ("", "")


def test_empty_parts_get_no_separator():
    assert both(joined(" · ", ["", WHITE, "", BLACK])) == ("White · Black", "Weiß · Schwarz")
    assert both(with_commas([WHITE, "", "Cy"])) == ("White, Cy", "Weiß, Cy")
    assert both(with_detail(WIN, "")) == both(WIN)


def test_sentences_get_capitals_and_the_stops_that_they_lack():
    late, question = tr("it is late"), tr("who is next?")
    assert both(sentences(late, "", WIN)) == ("It is late. White wins", "Es ist spät. Weiß gewinnt")
    assert both(sentences(question, late, stop=True)) == (
        "Who is next? It is late.",
        "¿Wer folgt? Es ist spät.",
    )
    assert both(sentences(stop=True)) == ("", "")
    assert both(capitalised("as typed")) == ("As typed", "As typed")


@pytest.mark.parametrize("name", ["{name}", "{0}", "{", "}}", "{name.__class__}", "%s"])
def test_a_users_braces_stay_text(name):
    inner = tr("{name} wins").format(name=name)
    assert both(tr("Result: {result}", result=sentences(inner))) == (
        f"Result: {name} wins",
        f"Ergebnis: {name} gewinnt",
    )


def test_a_translation_with_a_wrong_argument_gives_way_to_english():
    assert both(tr("{name} loses", name=WHITE))[1] == "Weiß loses"


def test_filling_in_keeps_the_arguments_that_were_given():
    assert both(moves(3).format()) == ("3 moves", "3 Züge")


def test_stored_words_are_kept_if_their_arguments_are_missing():
    stored = {"code": "test.win", "arguments": {}, "words": "Ann wins"}
    assert from_json(stored) == "Ann wins"


@pytest.mark.parametrize("phrase", EVERY_KIND)
def test_a_copy_is_translated_like_the_original(phrase):
    english, german = both(phrase)
    assert english != german
    assert both(pickle.loads(pickle.dumps(phrase))) == (english, german)
    assert both(copy.deepcopy(phrase)) == (english, german)
    assert both(str(pickle.loads(pickle.dumps(InputError(phrase))))) == (english, german)


def test_an_argument_that_cannot_be_pickled_becomes_text():
    class Local(type(Path())):
        pass

    assert pickle.loads(pickle.dumps(tr("{name} wins", name=Local("a")))) == "a wins"


@pytest.mark.parametrize("phrase", EVERY_KIND)
def test_files_and_databases_get_english(phrase):
    english = str(phrase)
    assert json.dumps({phrase: [phrase]}) == json.dumps({english: [english]})
    csv.writer(file := StringIO()).writerow([phrase])
    assert list(csv.reader([file.getvalue()])) == [[english]]
    with closing(sqlite3.connect(":memory:")) as db:
        assert db.execute("SELECT ?", (phrase,)).fetchone() == (english,)
