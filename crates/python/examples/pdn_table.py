"""Turns PDN archives into a CSV table, with a row for each position that was played from.

Usage: python pdn_table.py games.pdn [more.pdn ...] > positions.csv

`result` is for the side to move: 1, 0 or -1, and empty if the game has none. `action` is that of
`VectorEnv`. A game that does not replay is left out with a warning.
"""

import argparse
import csv
import sys
from collections.abc import Iterator

from checkers_ugolki import Record, read_pdn

COLUMNS = ["game", "kind", "rules", "ply", "fen", "turn", "move", "action", "result"]


def rows(record: Record) -> Iterator[list[object]]:
    outcome = record.outcome()
    game = record.game()
    for ply, (position, move) in enumerate(zip(game.positions, record.moves, strict=False)):
        points = {None: 0, position.turn: 1}
        result = points.get(outcome.winner, -1) if outcome else None
        action = position.action_for(move)
        yield [game.kind, game.rules, ply, position.fen(), position.turn, move, action, result]


def main() -> None:
    parser = argparse.ArgumentParser(description="Turns PDN archives into a CSV table.")
    parser.add_argument("files", nargs="+")
    files = parser.parse_args().files
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(COLUMNS)
    records = (record for path in files for record in read_pdn(path, errors="warn"))
    try:
        for number, record in enumerate(records, 1):
            table.writerows([number, *row] for row in rows(record))
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
