"""An Ugolki move generator in plain Python, which speaks the protocol of `board check`.

Usage: board check ugolki -- python3 ugolki.py
       board check ugolki --rules home=3x4,tournament -- python3 ugolki.py home=3x4,tournament
"""

import sys
from typing import NamedTuple

Square = tuple[int, int]  # The file and the rank, from a1.
Men = frozenset[Square]
Move = tuple[Square, Square]

SQUARES = frozenset((file, rank) for file in range(8) for rank in range(8))
STRAIGHT = [(0, 1), (0, -1), (1, 0), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
NEVER = 1 << 16


class Position(NamedTuple):
    ours: Men
    theirs: Men
    is_whites_turn: bool
    number: int

    def play(self, origin: Square, destination: Square) -> "Position":
        number = self.number + (not self.is_whites_turn)
        ours = self.ours - {origin} | {destination}
        return Position(self.theirs, ours, not self.is_whites_turn, number)


def turned(men: Men) -> Men:
    return frozenset((7 - file, 7 - rank) for file, rank in men)


class Rules:
    def __init__(self, text: str) -> None:
        if "tournament" in text:
            text = f"equalize,leave-by=40,limit=80,no-copying=10,{text}"
        options = dict(option.partition("=")[::2] for option in text.split(","))
        shape = options.get("home", "3x3")
        if shape == "triangle":
            white = frozenset((file, rank) for file, rank in SQUARES if file + rank < 4)
        else:
            ranks, files = map(int, shape.split("x"))
            white = frozenset((file, rank) for file in range(files) for rank in range(ranks))
        self.homes = {True: white, False: turned(white)}
        self.directions = STRAIGHT + DIAGONAL if "diagonal" in options else STRAIGHT
        self.must_leave = "must-leave" in options
        self.equalize = "equalize" in options
        self.leave_by = int(options.get("leave-by", NEVER))
        self.limit = int(options.get("limit", NEVER))
        self.no_copying = int(options.get("no-copying", NEVER))
        self.blockade = "blockade" in options

    def has_filled(self, men: Men, others: Men, goal: Men) -> bool:
        return men == goal or (self.blockade and goal <= men | others and bool(men & goal))

    def is_over(self, position: Position) -> bool:
        ours, theirs, is_whites_turn, number = position
        home, goal = self.homes[is_whites_turn], self.homes[not is_whites_turn]
        if self.has_filled(ours, theirs, goal):
            return True
        if self.has_filled(theirs, ours, home) and (is_whites_turn or not self.equalize):
            return True
        if is_whites_turn and number == self.no_copying + 1 and ours == turned(theirs):
            return True
        is_late = is_whites_turn and number > self.leave_by
        return (is_late and bool(ours & home or theirs & goal)) or number > self.limit

    def destinations(self, origin: Square, free: Men) -> set[Square]:
        reached, waiting = set(), [origin]
        while waiting:
            file, rank = waiting.pop()
            for right, up in self.directions:
                landing = (file + 2 * right, rank + 2 * up)
                is_jump = landing in free and (file + right, rank + up) not in free
                if is_jump and landing not in reached:
                    reached.add(landing)
                    waiting.append(landing)
        return (
            reached | {(origin[0] + right, origin[1] + up) for right, up in self.directions} & free
        )

    def legal_moves(self, position: Position) -> list[Move]:
        if self.is_over(position):
            return []
        free = SQUARES - position.ours - position.theirs
        moves = [(man, to) for man in position.ours for to in self.destinations(man, free)]
        home, goal = self.homes[position.is_whites_turn], self.homes[not position.is_whites_turn]

        def stalls(move: Move) -> bool:
            outside = position.play(*move).theirs - goal
            return len(outside) == 1 and outside <= home

        if self.must_leave and any(man in home and to not in home for man, to in moves):
            return [move for move in moves if not stalls(move)]
        return moves

    def perft(self, position: Position, depth: int) -> int:
        if depth == 0:
            return 1
        moves = self.legal_moves(position)
        if depth == 1:
            return len(moves)
        return sum(self.perft(position.play(*move), depth - 1) for move in moves)


def read_square(name: str) -> Square:
    return "abcdefgh".index(name[0]), int(name[1]) - 1


def read_fen(fen: str) -> Position:
    side, *rest = fen.split(":")
    fields = {field[0]: field[1:] for field in rest}
    white, black = (frozenset(map(read_square, fields[letter].split(","))) for letter in "WB")
    ours, theirs = (white, black) if side == "W" else (black, white)
    return Position(ours, theirs, side == "W", int(fields.get("F", 1)))


def main() -> None:
    *options, depth, fen, moves = sys.argv[1:]
    rules = Rules(",".join(options))
    position = read_fen(fen)
    for text in moves.split():
        position = position.play(*map(read_square, text.split("-")))

    total = 0
    for move in rules.legal_moves(position):
        leaves = rules.perft(position.play(*move), int(depth) - 1)
        total += leaves
        print("-".join(f"{'abcdefgh'[file]}{rank + 1}" for file, rank in move), leaves)
    print(f"\n{total}")


if __name__ == "__main__":
    main()
