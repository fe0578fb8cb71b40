"""Tic-tac-toe. A state is nine letters in reading order, and a move is an index into them."""

from boardgames import Encoding, Game, Gesture, Grid, Outcome, Piece, Rule, Side, Tutorial, View

PEN = 'fill="none" stroke="currentColor" stroke-width="10" stroke-linecap="round"'
MARKS = {"X": Piece(0, "X", f'<path d="M28 28L72 72M72 28L28 72" {PEN}/>')}
MARKS["O"] = Piece(1, "O", f'<circle cx="50" cy="50" r="25" {PEN}/>')
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe(Game[str, int]):
    id = "tictactoe"
    title = "Tic-Tac-Toe"
    rules = "Take turns to mark a square. Three in a row wins: across, down or diagonally."
    how_to_play = Tutorial(
        Rule("Take turns to mark a free square.", task="Put a cross anywhere."),
        Rule(
            "Three in a row wins.", position="XO..XO...", task="Make three in a row.", answers="c1"
        ),
        Rule("If the board fills up with no row of three, it is a draw.", position="XOXXOOOXX"),
    )
    sides = (Side("Crosses", "#ff6b6b", MARKS["X"]), Side("Noughts", "#4cc2ff", MARKS["O"]))
    encoding = Encoding(9, lambda state: [".XO".index(mark) for mark in state])  # To train an AI.

    def start(self) -> str:
        return "." * 9

    def turn(self, state: str) -> int:
        return state.count("X") - state.count("O")

    def moves(self, state: str) -> list[int]:
        return [] if self.outcome(state) else [i for i in range(9) if state[i] == "."]

    def play(self, state: str, move: int) -> str:
        return state[:move] + "XO"[self.turn(state)] + state[move + 1 :]

    def outcome(self, state: str) -> Outcome | None:
        for line in LINES:
            if state[line[0]] == state[line[1]] == state[line[2]] != ".":
                return Outcome(1 - self.turn(state), "three in a row", [divmod(i, 3) for i in line])
        return None if "." in state else Outcome(None, "the board is full")

    def view(self, state: str) -> View:
        return View(Grid(3, 3), {divmod(i, 3): MARKS[s] for i, s in enumerate(state) if s != "."})

    def gesture(self, state: str, move: int) -> Gesture:
        return Gesture(divmod(move, 3))
