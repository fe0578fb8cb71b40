"""The page's fixed words. `$name` stands for one in page.html, and `WORDS.name` in the scripts."""

from boardgames.core.phrase import tr

# Translators: at most 123 bytes in UTF-8.
LINK_IS_GONE = tr("This link is no longer good. Ask for a new one")

WORDS = {
    "needs_javascript": tr("This page needs JavaScript."),
    "comma": tr.in_context("between the items of a list", ", "),
    "stop": tr.in_context("between two sentences", ". "),
    # The connection
    "connecting": tr("Connecting…"),
    "unreachable": tr("The host cannot be reached. Trying again…"),
    "host_left": tr("The host seems to have left"),
    "link_is_gone": LINK_IS_GONE,
    # The players
    # Translators: it must fit a field of about 14 letters.
    "your_name": tr("Your name"),
    "watching": tr.in_context("you are a spectator", "Watching"),
    "awaited": tr("Not here yet"),
    "here": tr.in_context("a guest is connected", "Here"),
    "away": tr.in_context("a guest is not connected", "Away"),
    # The board
    "board": tr("Board"),
    "keys": tr("The arrow keys go from place to place, and Enter picks one."),
    "empty": tr.in_context("a place on the board", "empty"),
    "selected": tr.in_context("a place on the board", "selected"),
    "playable": tr.in_context("a place on the board", "can be played"),
    "choose": tr("Choose one"),
    "move": tr.in_context("a noun", "Move"),
    # Translators: in the field for a move. It has room for about 26 letters.
    "type_it": tr("Type it, then Enter"),
    "record": tr("Game record"),
    # Offers
    # Translators: a button that asks the opponent to let a move be taken back.
    "takeback": tr("Takeback"),
    "undo_turn": tr("Undo last turn"),
    "offer_draw": tr("Offer draw"),
    "rematch": tr("Rematch"),
    "accept": tr("Accept"),
    "decline": tr("Decline"),
    "withdraw": tr("Withdraw"),
    "resign": tr("Resign"),
    "ask_to_resign": tr("Resign this game?"),
    "really_resign": tr("Yes, resign"),
    "cancel": tr("Cancel"),
    # How to play
    "how_to_play": tr("How to play"),
    "previous": tr("Previous"),
    "next": tr.in_context("a step of How to play", "Next"),
    "finish": tr("Finish"),
    "close": tr("Close"),
    # After the end
    "browse": tr("Step through the game"),
    "to_start": tr("To the start"),
    "step_back": tr("Step back"),
    "step_forward": tr("Step forward"),
    "to_end": tr("To the end"),
    "copy": tr("Copy game"),
    "copied": tr("Copied"),
    "cannot_copy": tr("Cannot copy"),
    "download": tr("Download"),
}
