"""Has unmodified pydraughts play whole games against `board hub`.

Usage: check-hub.py BOARD
"""

import logging
import random
import sys

import draughts
from draughts.engine import HubEngine, Limit

MAX_PLIES = 300
LIMITS = [Limit(depth=6), Limit(nodes=5000), Limit(movetime=0.01), Limit(time=0.5, inc=0.01)]
RING = "B:W6,7,14,15,30:BK2,4"


class Refuse(logging.Handler):
    """pydraughts only logs a reply that it does not expect, and then waits on."""

    def emit(self, record: logging.LogRecord) -> None:
        sys.exit(f"pydraughts complains: {record.getMessage()}")


def play(engine: HubEngine, fen: str, limit: Limit, engine_starts: bool, seed: int) -> None:
    """The engine must beat random moves, by pydraughts' own rules."""
    board = draughts.Board(variant="english", fen=fen)
    engine_side = board.turn if engine_starts else draughts.WHITE + draughts.BLACK - board.turn
    dice = random.Random(seed)
    while not board.is_over() and len(board.move_stack) < MAX_PLIES:
        if board.turn == engine_side:
            board.push(engine.play(board, limit, ponder=False).move)
        else:
            board.push(dice.choice(board.legal_moves()))
    if board.legal_moves() or board.turn == engine_side:
        sys.exit(f"game {seed} was not won by the engine: {board.fen}")
    print(f"game {seed}: the engine won in {len(board.move_stack)} plies")


def main() -> None:
    logging.getLogger("pydraughts").addHandler(Refuse(logging.WARNING))
    engine = HubEngine([sys.argv[1], "hub", "checkers", "--client", "pydraughts"])
    try:
        engine.configure({"variant": "english", "hash": "8"})
        engine.init()
        for seed, limit in enumerate(LIMITS):
            play(engine, "startpos", limit, engine_starts=seed % 2 == 0, seed=seed)
        play(engine, RING, LIMITS[0], engine_starts=True, seed=len(LIMITS))
    finally:
        engine.quit()
        engine.p.communicate()


main()
