"""How to play, reasons and check on a guest's page, and a finished game."""

from playwright.sync_api import expect

from boardgames import read_games
from boardgames.session.actions import Play
from tests.support import needs
from tests.web.pages import drag, look, place, says, tap_button


def test_how_to_play_has_moves_to_try_that_never_reach_the_game(host, phone):
    game = host("chess", ("guest", "human"))
    page = phone(game.link(0))
    tap_button(page, "How to play")
    expect(page.locator("#step")).to_have_text("How to play: 1 of 9")
    drag(page, "e2", "e4")
    expect(page.locator("#task")).to_have_text("That's it!")
    tap_button(page, "Next")
    expect(page.locator("#task")).to_contain_text("Take the black rook")
    drag(page, "f2", "e3")
    expect(page.locator("#task")).to_contain_text("Not that one")
    look(page, "rules")
    tap_button(page, "Close")
    expect(place(page, "e2")).to_have_accessible_name("e2, White pawn")
    assert game.moves == []
    drag(page, "d2", "d4")
    assert game.sees(lambda now: len(now.history.plies) == 1)


def test_check_and_a_refused_tap_are_told_in_words(host, phone):
    page = phone(host("chess", moves="e4 f5 Qh5+").link(1))
    expect(page.locator("#warning")).to_have_text("Check")
    expect(page.get_by_role("status")).to_contain_text("Your move. Check")
    place(page, "a7").tap()
    expect(page.get_by_role("alert")).to_have_text("Your king is in check")
    look(page, "check")


def test_pass_stays_between_turns_and_no_draw_is_offered(host, phone, registry):
    needs(registry, "go")
    game = host("go", ("guest", "human"))
    page = phone(game.link(0))
    expect(page.get_by_role("button", name="Offer draw")).to_be_hidden()
    tap_button(page, "Pass")
    expect(page.get_by_role("button", name="Pass")).to_be_disabled()
    game.act(1, Play("e5"))
    expect(page.get_by_role("button", name="Pass")).to_be_enabled()


def test_a_finished_game_is_stepped_through_copied_and_downloaded(host, phone, tmp_path):
    game = host("chess", moves="f3 e5 g4")
    page = phone(game.link(1))
    drag(page, "d8", "h4")
    says(page, "You win")
    tap_button(page, "Step back")
    expect(place(page, "d8")).to_have_accessible_name("d8, Black queen")
    look(page, "afterwards")
    page.locator("#log span").first.tap()
    expect(place(page, "e7")).to_have_accessible_name("e7, Black pawn")
    tap_button(page, "To the end")
    expect(place(page, "h4")).to_have_accessible_name("h4, Black queen")
    with page.expect_download() as download:
        tap_button(page, "Download")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    (record,) = read_games(path)
    assert (path.suffix, record.moves[-1], record.result) == (".pgn", "Qh4#", "0-1")
    tap_button(page, "Copy game")
    expect(page.locator("#copy")).to_have_text("Copied")
    page.get_by_label("Your name").focus()
    page.keyboard.press("Control+V")
    assert "[Event" in page.get_by_label("Your name").input_value()


def test_a_guest_moves_man_by_man_and_the_host_rolls(host, phone, registry):
    needs(registry, "backgammon")
    game = host("backgammon", ("guest", "human"), moves="31")
    page = phone(game.link(0))
    expect(page.get_by_role("button", name="die 2, 3")).to_be_visible()
    expect(page.get_by_role("button", name="Done")).to_be_disabled()
    expect(page.locator("#takeback")).to_have_text("Undo last turn")
    drag(page, "24", "21")
    expect(page.get_by_role("button", name="Take back")).not_to_have_class("accent")
    tap_button(page, "Take back")
    drag(page, "8", "5")
    expect(place(page, "5")).to_have_accessible_name("5, 1 White")
    expect(page.locator("#below")).to_contain_text("164 pips")
    place(page, "6").tap()
    look(page, "backgammon")
    place(page, "5").tap()
    assert game.moves == ["31"]
    tap_button(page, "Done")
    assert game.sees(lambda now: len(now.history.plies) == 3)
    expect(page.locator("#log div").first).to_have_text("31:8/5 6/5")


def test_a_guest_is_told_of_the_roll_that_ended_a_turn(host, phone, registry):
    needs(registry, "pig")
    page = phone(host("pig", ("guest", "human"), moves="6 roll 1 4").link(0))
    says(page, "You rolled 1, and the turn passed")


def test_a_tap_on_an_empty_point_does_not_offer_to_play_it(host, phone, registry):
    needs(registry, "backgammon")
    page = phone(host("backgammon", ("guest", "human"), moves="31").link(0))
    place(page, "10").tap()
    assert page.locator("#aim").text_content() == ""


def test_done_stays_where_it_is_while_a_turn_is_made(host, phone, registry):
    needs(registry, "backgammon")
    page = phone(host("backgammon", ("guest", "human"), moves="31").link(0))
    done = page.get_by_role("button", name="Done")
    before = done.bounding_box()
    drag(page, "24", "20")
    says(page, "Press Done")
    assert done.bounding_box() == before
