"""Endings to play out against Master. `scripts/verify_endings.py` checks their goals."""

from boardgames import Ending
from boardgames.core.phrase import tr

ENDINGS = (
    Ending(
        tr("Mate with two rooks"),
        "win",
        tr(
            "One rook guards a rank while the other checks on the next. "
            "When the king comes near, move the rook far away."
        ),
        "8/8/8/3k4/8/8/8/R3K2R w - - 0 1",
    ),
    Ending(
        tr("Mate with the queen"),
        "win",
        tr(
            "Keep the queen a knight's move from the king to drive it to the edge. "
            "Leave it a square, and bring your own king."
        ),
        "8/8/8/4k3/8/8/8/3QK3 w - - 0 1",
    ),
    Ending(
        tr("Mate with a rook"),
        "win",
        tr(
            "Shut the king in with the rook, and walk your king up. "
            "Check when the kings face each other."
        ),
        "8/8/3k4/8/8/8/8/4K2R w - - 0 1",
    ),
    Ending(
        tr("The square of the pawn"),
        "draw",
        tr(
            "Picture a square from the pawn to its last rank. "
            "If your king can step into it, you catch the pawn."
        ),
        "8/8/8/6k1/1P6/8/8/7K b - - 0 1",
    ),
    Ending(
        tr("King before the pawn"),
        "win",
        tr(
            "Lead with the king, and leave the pawn at home. "
            "Reach a square two ranks ahead of it, and it will queen."
        ),
        "8/3k4/8/8/8/8/3PK3/8 w - - 0 1",
    ),
    Ending(
        tr("A spare pawn move"),
        "win",
        tr(
            "When the kings face each other, whoever moves must give way. "
            "Pass the move with one step of the pawn."
        ),
        "8/8/5k2/8/5K2/8/5P2/8 w - - 0 1",
    ),
    Ending(
        tr("Keeping the opposition"),
        "draw",
        tr(
            "Stay in front of the pawn, and retreat straight back. "
            "When their king steps up, face it with yours."
        ),
        "8/8/3k4/8/8/4PK2/8/8 b - - 0 1",
    ),
    Ending(
        tr("The rook's pawn"),
        "draw",
        tr(
            "Run for the corner, or for the bishop's square near it. "
            "A rook's pawn cannot drive a king from there."
        ),
        "8/3k4/8/6K1/7P/8/8/8 b - - 0 1",
    ),
    Ending(
        tr("The outside passed pawn"),
        "win",
        tr(
            "Give up the far pawn to draw their king away. "
            "Your king then reaches the other wing first."
        ),
        "8/5p2/2k3p1/2p3P1/P1K2P2/8/8/8 w - - 0 1",
    ),
    Ending(
        tr("The breakthrough"),
        "win",
        tr(
            "Offer the middle pawn, and then a second one. "
            "The third runs through before their king is back."
        ),
        "8/k4ppp/8/5PPP/8/8/8/1K6 w - - 0 1",
    ),
    Ending(
        tr("Triangulation"),
        "win",
        tr(
            "Take three king moves to come back where they take two. "
            "The same position is lost for the side that must move."
        ),
        "8/5k2/5P1p/5K1P/8/8/8/8 w - - 0 1",
    ),
    Ending(
        tr("Queen against pawn"),
        "win",
        tr(
            "Check and pin until their king must stand in front of the pawn. "
            "Each time that it does, bring your king one step."
        ),
        "8/1K4Q1/8/8/8/8/3pk3/8 w - - 0 1",
    ),
    Ending(
        tr("The bishop's pawn holds"),
        "draw",
        tr(
            "Keep threatening to queen, and never block your pawn. "
            "Hide in the corner: taking the pawn is then stalemate."
        ),
        "K7/8/8/8/6Q1/8/5pk1/8 b - - 0 1",
    ),
    Ending(
        tr("The wrong bishop"),
        "draw",
        tr(
            "Their bishop cannot guard the square where the pawn queens. "
            "Reach that corner and stay there."
        ),
        "8/8/3k4/8/5K1P/3B4/8/8 b - - 0 1",
    ),
    Ending(
        tr("Rook against pawn"),
        "win",
        tr(
            "Cut their king off along the fifth rank. "
            "If the pawn runs on alone, attack it from behind."
        ),
        "KR6/8/5k2/6p1/8/8/8/8 w - - 0 1",
    ),
    Ending(
        tr("Lucena's bridge"),
        "win",
        tr(
            "Check their king away, and put your rook on the fourth rank. "
            "Walk your king out, and block the checks with the rook."
        ),
        "3K4/3P1k2/8/8/8/8/2r5/4R3 w - - 0 1",
    ),
    Ending(
        tr("Philidor's defence"),
        "draw",
        tr(
            "Hold your third rank with the rook, so that their king cannot come. "
            "Once the pawn steps there, check from behind."
        ),
        "3k4/7R/8/2KP4/8/8/8/6r1 b - - 0 1",
    ),
    Ending(
        tr("Defence on the back rank"),
        "draw",
        tr(
            "Against a knight's pawn, it is enough to wait. "
            "Keep your king in front of it, and your rook on the back rank."
        ),
        "1k3r2/7R/8/KP6/8/8/8/8 b - - 0 1",
    ),
    Ending(
        tr("Cutting off the king"),
        "win",
        tr(
            "Leave your rook where it shuts their king out. "
            "Your king and pawn can push the other rook back alone."
        ),
        "3r4/8/6k1/3P4/3K4/8/8/5R2 w - - 0 1",
    ),
    Ending(
        tr("The skewer on the seventh"),
        "win",
        tr(
            "Swing your rook along the last rank, and threaten to queen. "
            "If they take the pawn, a check wins their rook."
        ),
        "R7/P4k2/8/8/8/8/5K2/r7 w - - 0 1",
    ),
    Ending(
        tr("Vancura's defence"),
        "draw",
        tr(
            "Attack the pawn from the side, and check any king that guards it. "
            "If it steps to the seventh, go behind it."
        ),
        "R7/6k1/P7/8/8/8/5K2/2r5 b - - 0 1",
    ),
    Ending(
        tr("Mate with two bishops"),
        "win",
        tr(
            "Side by side, the bishops make a wall. "
            "Push the king to a corner with your own, and beware of stalemate."
        ),
        "8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1",
    ),
    Ending(
        tr("Mate with bishop and knight"),
        "win",
        tr(
            "Mate comes only in a corner of the bishop's colour. "
            "Drive the king along the edge, with the knight on the other colour."
        ),
        "8/8/8/3k4/8/8/8/4KBN1 w - - 0 1",
    ),
)
