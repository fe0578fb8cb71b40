"""Tic-tac-toe. A state is nine letters in reading order, and a move is an index into them."""

import boardgames as bg

tr = bg.Messages(__file__, "tictactoe.locale")

PEN = 'fill="none" stroke="currentColor" stroke-width="10" stroke-linecap="round"'
MARKS = {"X": bg.Piece(0, "X", f'<path d="M28 28L72 72M72 28L28 72" {PEN}/>')}
MARKS["O"] = bg.Piece(1, "O", f'<circle cx="50" cy="50" r="25" {PEN}/>')
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe(bg.Game[str, int]):
    id = "tictactoe"
    title = tr("Tic-Tac-Toe")
    rules = tr("Take turns to mark a square. Three in a row wins: across, down or diagonally.")
    how_to_play = bg.Tutorial(
        bg.Rule(tr("Take turns to mark a free square."), task=tr("Put a cross anywhere.")),
        bg.Rule(
            tr("Three in a row wins."),
            position="XO..XO...",
            task=tr("Make three in a row."),
            answers="c1",
        ),
        bg.Rule(
            tr("If the board fills up with no row of three, it is a draw."), position="XOXXOOOXX"
        ),
    )
    sides = (
        bg.Side(tr("Crosses"), "#ff6b6b", MARKS["X"]),
        bg.Side(tr("Noughts"), "#4cc2ff", MARKS["O"]),
    )
    encoding = bg.Encoding(9, lambda s: [".XO".index(mark) for mark in s])  # To train an AI.

    def start(self) -> str:
        return "." * 9

    def turn(self, state: str) -> int:
        return state.count("X") - state.count("O")

    def moves(self, state: str) -> list[int]:
        return [] if self.outcome(state) else [i for i in range(9) if state[i] == "."]

    def play(self, state: str, move: int) -> str:
        return state[:move] + "XO"[self.turn(state)] + state[move + 1 :]

    def outcome(self, state: str) -> bg.Outcome | None:
        for line in LINES:
            if state[line[0]] == state[line[1]] == state[line[2]] != ".":
                cells = [divmod(i, 3) for i in line]
                return bg.Outcome(1 - self.turn(state), tr("three in a row"), cells)
        return None if "." in state else bg.Outcome(None, tr("the board is full"))

    def view(self, state: str) -> bg.View:
        marks = {divmod(i, 3): MARKS[s] for i, s in enumerate(state) if s != "."}
        return bg.View(bg.Grid(3, 3), marks)

    def gesture(self, state: str, move: int) -> bg.Gesture:
        return bg.Gesture(divmod(move, 3))
