"""Each guest gets the page, and all that is sent to it, in their own browser's language."""

import json
import re
from html import unescape
from importlib.resources import files

import pytest

from boardgames import languages
from boardgames.core.phrase import tr, translate
from boardgames.session.actions import Do
from boardgames.web import party, server
from boardgames.web.document import SCRIPTS, document
from boardgames.web.language import accepted
from boardgames.web.words import LINK_IS_GONE, WORDS
from tests.languages.made_up import MADE_UP, MadeUp, english_in
from tests.support import BUILT_IN, EXAMPLES, needs
from tests.web.hosts import Guest, farewell, get, socket_for

GERMAN = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.8"}
IDS = {"color", "may", "mood", "move", "presence", "shape", "terms"}
UNTRANSLATED = {*IDS, "download", "moves", "opening", "picture", "pictures"}
"""Keys of the state that a page is sent."""


class Saying(MadeUp):
    """It has the same words for everything."""

    def __init__(self, words, code="yy"):
        super().__init__()
        self.words, self.code = words, code

    def look_up(self, message, count):
        return self.words


def made_up(text):
    return translate(text, MADE_UP)


def english_within(value):
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in UNTRANSLATED]
    if isinstance(value, list):
        return {word for each in value for word in english_within(each)}
    return set(english_in(value)) - {"Ann"} if isinstance(value, str) else set()


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ([], "en"),
        (["DE-at"], "xx"),
        (["en-US,de;q=0.9"], "en"),
        (["en;q=0.5, de ; Q=0.8"], "xx"),
        (["de;q=0.5,en;q=0.5"], "xx"),
        (["ja,de;q=0.1"], "xx"),
        (["ja", "de"], "xx"),
        (["ja,*;q=0.5"], "en"),
        (["de;q=0.000"], "en"),
        (["de;q=nan,de;q=,de;q=-1,de;q=7,;,"], "en"),
        (["en;q=much,de;q=0.2"], "xx"),
    ],
)
def test_the_language_is_the_most_wanted_that_there_is(spoken, headers, code):
    assert accepted(headers).code == code


def test_the_page_has_the_browsers_language_whatever_the_hosts(host, spoken, monkeypatch):
    monkeypatch.setenv(languages.VARIABLE, "de")
    link = host().link()
    (plain, english), (response, body) = get(f"{link}?language=de"), get(link, **GERMAN)
    assert (b'<html lang="en">' in english, b'<html lang="xx">' in body) == (True, True)
    assert (response.getheader("Vary"), response.getheader("Content-Language")) == (
        "Accept-Language",
        "xx",
    )
    policy = "Content-Security-Policy"
    assert response.getheader(policy) == plain.getheader(policy)
    markup = re.sub(r"(?s)<(style|script).*?</\1>", "", body.decode())
    texts = re.findall(r'(?:>|aria-label="|placeholder=")([^<"]+)', markup)
    assert set(english_in(" ".join(texts))) == {"Boardgames"}


def test_a_refusal_has_the_browsers_language(host, spoken):
    response, body = get(host().link(), "/", **GERMAN)
    assert (response.status, response.getheader("Vary")) == (404, "Accept-Language")
    assert '<html lang="xx">' in body.decode()
    assert made_up(LINK_IS_GONE) in body.decode()


def test_a_translation_is_only_ever_text(host, spoken):
    words = "\"'></script><b>&amp; $script \\ \u2028"
    spoken["de"] = Saying(words, "pt_PT")
    link = host().link()
    page, refusal = (get(link, path, **GERMAN)[1].decode() for path in (None, "/"))
    assert page.count("<") == document().body.count(b"<")
    assert ('<html lang="pt-PT">' in page, "<b>" in refusal) == (True, False)
    assert unescape(re.search('<button id="cancel">(.*?)<', page)[1]) == words
    assert json.loads(unescape(re.search('data-words="(.*?)"', page)[1]))["copied"] == words


def test_the_page_uses_all_the_words_and_no_others():
    folder = files("boardgames.web") / "page"
    script = "".join((folder / name).read_text("utf-8") for name in SCRIPTS)
    used = re.findall(r"WORDS\.(\w+)", script)
    used += re.findall(r"\$(\w+)", (folder / "page.html").read_text("utf-8"))
    assert set(used) - {"language", "style", "script", "words"} == set(WORDS)


def test_a_socket_has_the_language_that_its_page_names(host, spoken, stack):
    link = host(specs=("guest", "human")).link(0)
    for code, headers, words in (("xx", {}, made_up(tr("Your move"))), ("en", GERMAN, "Your move")):
        socket = socket_for(f"{link}?language={code}", additional_headers=headers)
        assert Guest(stack.enter_context(socket)).state["headline"] == words


def test_guests_at_one_game_each_have_their_own_language(host, enter, spoken):
    game = host(specs=("guest", "guest"))
    english, other = enter(game.link(0)), enter(game.link(1), language="de")
    watchers = [enter(game.link(None), language=code) for code in ("de", "en")]
    english.play("4")
    said = [each.until(lambda state: state["moves"])["said"] for each in (other, *watchers)]
    assert said[2] == english.state["said"] == "Ann played column 4"
    assert (said[0], english_within(said[0])) == (said[1], set())
    assert english.state["sides"][1]["name"] == "Guest 2"
    assert english_within([other.state, other.refused("move", text="9")]) == set()
    other.send("name", text="Resign")
    other.until(lambda state: state["sides"][1]["name"] == "Resign")
    game.close()
    assert farewell(english.socket) == (4000, party.HOST_LEFT)
    assert farewell(other.socket) == (4000, made_up(party.HOST_LEFT))


@pytest.mark.parametrize("game_id", BUILT_IN + EXAMPLES)
def test_nothing_of_a_game_is_sent_in_english(registry, host, enter, spoken, game_id):
    needs(registry, game_id)
    game = host(game_id, ("guest", "human"))
    guest = enter(game.link(0), language="de")
    sent = [guest.state]
    for step in range(len(game.now.game.how_to_play.rules)):
        guest.send("rules", step=step)
        sent.append(guest.until(lambda state, n=step: state.get("rules", {}).get("step") == n))
    guest.send("close rules")
    game.act(1, Do.RESIGN)
    game.act(1, Do.REMATCH)
    sent.append(guest.until(lambda state: state["offer"]))
    labels = re.findall(">([^<]+)</text>", sent[0]["board"]["picture"])
    assert english_within([sent, labels]) == set()


def test_longer_labels_do_not_move_the_board_under_the_pieces(registry, host, enter, spoken):
    needs(registry, "kalah")
    spoken["de"] = Saying("x" * 30)
    link = host("kalah").link()
    pictures = {enter(link, language=code).state["board"]["picture"] for code in ("en", "de")}
    first, second = (re.search('viewBox="(.*?)"', picture)[1] for picture in pictures)
    assert first == second


def test_a_finished_game_is_downloaded_in_english(host, enter, spoken):
    game = host("chess", moves="f3 e5 g4 Qh4#")
    english, other = (enter(game.link(), language=code).state for code in ("en", "de"))
    assert other["download"] == english["download"]


def test_a_long_farewell_is_cut_between_two_letters(host, enter, spoken):
    spoken["de"] = Saying("x" + "ж" * 70)
    guest = enter((game := host()).link(), language="de")
    game.close()
    assert farewell(guest.socket) == (4000, "x" + "ж" * 59 + "…")


@pytest.mark.parametrize("code", languages.available())
def test_no_real_farewell_needs_cutting(code):
    reasons = [party.SEAT_FREED, party.GAME_MOVED, party.HOST_LEFT, party.OTHER_TAB]
    for reason in (*reasons, server.CROWDED, LINK_IS_GONE):
        words = translate(reason, languages.available()[code])
        assert len(words.encode()) <= server.MAX_REASON_BYTES, words
