"""Endings to play out against Master. `scripts/verify_endings.py` checks their goals."""

from boardgames import Ending

ENDINGS = (
    Ending(
        "Mate with two rooks",
        "win",
        "One rook guards a rank while the other checks on the next. "
        "When the king comes near, move the rook far away.",
        "8/8/8/3k4/8/8/8/R3K2R w - - 0 1",
    ),
    Ending(
        "Mate with the queen",
        "win",
        "Keep the queen a knight's move from the king to drive it to the edge. "
        "Leave it a square, and bring your own king.",
        "8/8/8/4k3/8/8/8/3QK3 w - - 0 1",
    ),
    Ending(
        "Mate with a rook",
        "win",
        "Shut the king in with the rook, and walk your king up. "
        "Check when the kings face each other.",
        "8/8/3k4/8/8/8/8/4K2R w - - 0 1",
    ),
    Ending(
        "The square of the pawn",
        "draw",
        "Picture a square from the pawn to its last rank. "
        "If your king can step into it, you catch the pawn.",
        "8/8/8/6k1/1P6/8/8/7K b - - 0 1",
    ),
    Ending(
        "King before the pawn",
        "win",
        "Lead with the king, and leave the pawn at home. "
        "Reach a square two ranks ahead of it, and it will queen.",
        "8/3k4/8/8/8/8/3PK3/8 w - - 0 1",
    ),
    Ending(
        "A spare pawn move",
        "win",
        "When the kings face each other, whoever moves must give way. "
        "Pass the move with one step of the pawn.",
        "8/8/5k2/8/5K2/8/5P2/8 w - - 0 1",
    ),
    Ending(
        "Keeping the opposition",
        "draw",
        "Stay in front of the pawn, and retreat straight back. "
        "When their king steps up, face it with yours.",
        "8/8/3k4/8/8/4PK2/8/8 b - - 0 1",
    ),
    Ending(
        "The rook's pawn",
        "draw",
        "Run for the corner, or for the bishop's square near it. "
        "A rook's pawn cannot drive a king from there.",
        "8/3k4/8/6K1/7P/8/8/8 b - - 0 1",
    ),
    Ending(
        "The outside passed pawn",
        "win",
        "Give up the far pawn to draw their king away. "
        "Your king then reaches the other wing first.",
        "8/5p2/2k3p1/2p3P1/P1K2P2/8/8/8 w - - 0 1",
    ),
    Ending(
        "The breakthrough",
        "win",
        "Offer the middle pawn, and then a second one. "
        "The third runs through before their king is back.",
        "8/k4ppp/8/5PPP/8/8/8/1K6 w - - 0 1",
    ),
    Ending(
        "Triangulation",
        "win",
        "Take three king moves to come back where they take two. "
        "The same position is lost for the side that must move.",
        "8/5k2/5P1p/5K1P/8/8/8/8 w - - 0 1",
    ),
    Ending(
        "Queen against pawn",
        "win",
        "Check and pin until their king must stand in front of the pawn. "
        "Each time that it does, bring your king one step.",
        "8/1K4Q1/8/8/8/8/3pk3/8 w - - 0 1",
    ),
    Ending(
        "The bishop's pawn holds",
        "draw",
        "Keep threatening to queen, and never block your pawn. "
        "Hide in the corner: taking the pawn is then stalemate.",
        "K7/8/8/8/6Q1/8/5pk1/8 b - - 0 1",
    ),
    Ending(
        "The wrong bishop",
        "draw",
        "Their bishop cannot guard the square where the pawn queens. "
        "Reach that corner and stay there.",
        "8/8/3k4/8/5K1P/3B4/8/8 b - - 0 1",
    ),
    Ending(
        "Rook against pawn",
        "win",
        "Cut their king off along the fifth rank. "
        "If the pawn runs on alone, attack it from behind.",
        "KR6/8/5k2/6p1/8/8/8/8 w - - 0 1",
    ),
    Ending(
        "Lucena's bridge",
        "win",
        "Check their king away, and put your rook on the fourth rank. "
        "Walk your king out, and block the checks with the rook.",
        "3K4/3P1k2/8/8/8/8/2r5/4R3 w - - 0 1",
    ),
    Ending(
        "Philidor's defence",
        "draw",
        "Hold your third rank with the rook, so that their king cannot come. "
        "Once the pawn steps there, check from behind.",
        "3k4/7R/8/2KP4/8/8/8/6r1 b - - 0 1",
    ),
    Ending(
        "Defence on the back rank",
        "draw",
        "Against a knight's pawn, it is enough to wait. "
        "Keep your king in front of it, and your rook on the back rank.",
        "1k3r2/7R/8/KP6/8/8/8/8 b - - 0 1",
    ),
    Ending(
        "Cutting off the king",
        "win",
        "Leave your rook where it shuts their king out. "
        "Your king and pawn can push the other rook back alone.",
        "3r4/8/6k1/3P4/3K4/8/8/5R2 w - - 0 1",
    ),
    Ending(
        "The skewer on the seventh",
        "win",
        "Swing your rook along the last rank, and threaten to queen. "
        "If they take the pawn, a check wins their rook.",
        "R7/P4k2/8/8/8/8/5K2/r7 w - - 0 1",
    ),
    Ending(
        "Vancura's defence",
        "draw",
        "Attack the pawn from the side, and check any king that guards it. "
        "If it steps to the seventh, go behind it.",
        "R7/6k1/P7/8/8/8/5K2/2r5 b - - 0 1",
    ),
    Ending(
        "Mate with two bishops",
        "win",
        "Side by side, the bishops make a wall. "
        "Push the king to a corner with your own, and beware of stalemate.",
        "8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1",
    ),
    Ending(
        "Mate with bishop and knight",
        "win",
        "Mate comes only in a corner of the bishop's colour. "
        "Drive the king along the edge, with the knight on the other colour.",
        "8/8/8/3k4/8/8/8/4KBN1 w - - 0 1",
    ),
)
