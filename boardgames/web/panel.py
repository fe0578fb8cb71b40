"""All that the page says beside the board, for one side or for those who watch."""

from dataclasses import replace
from io import BytesIO

from boardgames.core.abilities import MovesInParts
from boardgames.core.chance import has_chance
from boardgames.core.errors import blame
from boardgames.core.phrase import capitalised, changed, joined, sentences, tr
from boardgames.core.text import printable
from boardgames.core.view import Piece
from boardgames.practice.walkthrough import Walkthrough
from boardgames.session import Session, Snapshot
from boardgames.session.actions import Do, refusal
from boardgames.session.setup import usual_name
from boardgames.session.snapshot import OWN_OFFERS, PROPOSALS, Presence
from boardgames.storage.game_files import file_name_for, formats_for
from boardgames.web.scene import Json, Pictures
from boardgames.wording import column_of, listed, shown_name, spoken

ACTIONS = {
    "takeback": Do.UNDO,
    "draw": Do.OFFER_DRAW,
    "resign": Do.RESIGN,
    "rematch": Do.REMATCH,
    "accept": Do.ACCEPT,
    "decline": Do.DECLINE,
    "withdraw": Do.WITHDRAW,
}
MAX_NAME_LENGTH = 12


def panel_of(now: Snapshot, you: int | None, pictures: Pictures) -> Json:
    history = now.history
    opening = history.opening_at(len(history.plies))
    headline, reason = now.ending if now.over else (_turn(now, you), _waiting(now, you))
    headline = now.headline_for(you) if now.over else headline
    if closing := now.closing(you):
        reason = sentences(reason, closing) if now.over else closing
    offer = OWN_OFFERS[now.terms] if now.offer == you else _proposal(now)
    is_yours = not (now.over or now.paused or now.is_rolling) and now.turn == you
    title, headline = printable(now.game.title), printable(headline)
    return {
        "revision": now.revision,
        "you": you,
        "title": title,
        "tab": joined(" · ", [tr("Your move") if is_yours else "", title]),
        "sides": [_side(now, side, pictures) for side in (0, 1)],
        "headline": headline,
        # Translators: shown below How to play. The status is such as "Your move".
        "meanwhile": tr("In the game: {status}", status=headline),
        "detail": capitalised(printable(reason)),
        "warning": "" if now.over else printable(now.view.warning),
        "parts": isinstance(now.game, MovesInParts),
        "dice": has_chance(now.game),
        "draws": now.game.has_draws,
        "mood": _mood(now, you),
        "yours": is_yours,
        "paused": now.paused and not now.over,
        "name": _chosen_name(now, you),
        "opening": opening.name if opening else "",
        "summary": printable(now.game.rules or ""),
        "moves": [
            [ply.number, column_of(ply, after), listed(ply, after)]
            for ply, after in zip(history.plies, history.positions[1:], strict=True)
        ],
        "said": _last_move(now),
        "offer": None if now.offer is None else {"terms": now.terms, "words": offer},
        "may": [] if you is None else [n for n, do in ACTIONS.items() if not refusal(now, you, do)],
    }


def walkthrough_of(walkthrough: Walkthrough) -> Json:
    step, steps = walkthrough.index, len(walkthrough.rules)
    return {
        "step": step,
        "steps": steps,
        "heading": tr("How to play: {step} of {steps}", step=step + 1, steps=steps),
        "text": printable(walkthrough.rule.text),
        "task": printable(walkthrough.instruction),
        "awaits": walkthrough.awaits_a_move,
    }


def download_of(session: Session) -> Json:
    """The game as a file, without the players' specs, which may name the host's files."""
    record = replace(session.record(), players=("", ""))
    kind, stream = formats_for(session.registry, record.game)[0], BytesIO()
    with blame(f"Writing .{kind.id}"):
        kind.write(stream, [record])
    text = stream.getvalue().decode(errors="replace")
    return {"name": f"{file_name_for(record) or 'game'}.{kind.id}", "text": text}


def _proposal(now: Snapshot) -> str:
    """The open offer, with a long name cut short to fit beside the two buttons."""
    return PROPOSALS[now.terms].format(name=changed(_shortened, now.sides[now.offer or 0].label))


def _shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[: MAX_NAME_LENGTH - 1].rstrip()}…"


def _side(now: Snapshot, side: int, pictures: Pictures) -> Json:
    who, own = now.sides[side], now.game.sides[side]
    name = shown_name(who.seat.name)
    return {
        "name": name,
        "side": printable(own.name),
        "badge": pictures.id_of(own.piece or Piece(side, "o")),
        "tray": [pictures.id_of(piece) for piece in now.view.trays[side]],
        "counter": printable(now.view.counters[side]),
        "wins": who.wins if any(each.wins for each in now.sides) else None,
        "won": who.words_under_wins,
        "seconds": who.seconds,
        "runs": who.clock_runs,
        "short": who.control and who.control.short,
        "presence": who.presence or (Presence.HERE if who.seat.is_person else None),
        "absence": tr("{name} is away", name=name) if who.presence is Presence.AWAY else "",
        "lit": now.outcome.winner == side if now.outcome else now.turn == side,
    }


def _chosen_name(now: Snapshot, you: int | None) -> str:
    if you is None:
        return ""
    name, (first, second) = now.sides[you].seat.name, now.setup.seats
    return "" if name == usual_name((first.spec, second.spec), you ^ now.swapped) else name


def _mood(now: Snapshot, you: int | None) -> str:
    if not now.outcome or now.outcome.winner is None:
        return "even" if now.over else ""
    return "good" if you in (None, now.outcome.winner) else "even"


def _turn(now: Snapshot, you: int | None) -> str:
    who = now.sides[now.turn]
    if now.paused:
        return tr("The host has paused the game")
    if now.is_rolling:
        return tr("Rolling…")
    if now.turn == you:
        return tr("Your move again") if now.moves_again else tr("Your move")
    if who.seat.is_person:
        return tr("{name} to move", name=who.label)
    return tr("{name} is thinking", name=who.label)


def _waiting(now: Snapshot, you: int | None) -> str:
    if now.awaits_a_guest:
        return tr("A guest has yet to open their link")
    if now.can_redo:
        return tr("A move has been taken back")
    return tr("The clocks start with the next move") if now.clocks_wait else now.passed_turn(you)


def _last_move(now: Snapshot) -> str:
    if now.can_redo or not now.history.plies:
        return ""
    ply, before = now.history.plies[-1], now.history.positions[-2]
    name, move = now.sides[ply.side].label, spoken(before, ply.text)
    if ply.is_roll:
        return tr("{name} rolled {dice}", name=name, dice=move)
    return tr("{name} played {move}", name=name, move=move)
