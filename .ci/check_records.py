"""Reads the records that `board` writes with pydraughts, and plays them on its board."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from draughts import Board, Move
from draughts.PDN import PDNReader, PDNWriter

BOARD = sys.argv[1]
ARCHIVE_BYTES = 11_529_943  # The size of the Open Checker Archive.
MEMORY_LIMIT_MIB = 32

UNTIDY = """Club games
[Event Café "Étoile"]
[White "Дмитрий – 2"]
1. 11–15! {ends 1-0 or * so :( } 22–18 (23-19 {v. 2.} (24-20?) 8-11) 2. 15×22 $7 { :)
[%emt 0:00:05]} 25×18 ½–½

[FEN "W:W30:B25,26,17,18."] 30x14 25-29 *
[FEN "B:W14,15,22,23:B1,K10:H2:F30"] 10x17x26x19x10 *
[FEN "B:W18,19,27,32:B1,14"] 14x23 27x18 1-5 19-15 5-9 0-1
1. c3-d4 f6-e5 2. d4:f6 g7:e5
"""


def board(*arguments: object, text: str | None = None, statuses: tuple[int, ...] = (0,)) -> str:
    command = [BOARD, *map(str, arguments)]
    run = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    if run.returncode not in statuses:
        sys.exit(f"board {arguments} ended with {run.returncode}: {run.stdout}{run.stderr}")
    return run.stdout


def pieces(fen: str) -> tuple[str, dict[str, set[str]]]:
    turn, *fields = fen.split(":")
    return turn, {field[0]: set(filter(None, field[1:].split(","))) for field in fields}


def unescaped(value: str) -> str:
    """pydraughts leaves a tag's escapes as they are."""
    return re.sub(r"&#(\d+);", lambda found: chr(int(found[1])), value.replace('\\"', '"'))


def doubles_first_move() -> bool:
    """Whether pydraughts lists the first move twice after a FEN with Black to move.

    Version 0.6.7 does, whatever the file, and this asks it with a file of its own.
    """
    own = PDNWriter("", moves=["1-5", "32-28"], variant="english", starting_fen="B:W32:B1")
    return PDNReader(pdn_text=own.pdn_text).games[0].moves == ["1-5", "1-5", "32-28"]


def check(path: Path) -> int:
    """Compares each game's length, tags and last position, and returns the number of games."""
    ours = [json.loads(line) for line in board("replay", path, "--json").splitlines()]
    theirs = PDNReader(filename=str(path)).games
    assert len(theirs) == len(ours) > 0, (path, len(theirs), len(ours))
    for game, expected in zip(theirs, ours, strict=True):
        if game.tags.get("FEN", "").startswith("B") and doubles_first_move():
            assert game.moves.pop(0) == game.moves[0], (path, game.moves)
        assert len(game.moves) == expected["plies"], (path, game.moves, expected)
        for name, value in expected["tags"].items():
            assert unescaped(game.tags[name]) == value, (path, game.tags, expected)
        if expected["kind"] == "checkers":
            position = Board(game.variant, game.tags.get("FEN", "startpos"))
            for move in game.moves:
                position.push(Move(position, pdn_move=move))
            assert pieces(position.fen) == pieces(expected["fen"]), (path, position.fen, expected)
    return len(ours)


def check_memory(game: str, *arguments: str) -> None:
    """Reads ten times the archive's size from a pipe, and reads the peak from /proc."""
    block = (game + "\n").encode() * 1000
    command = [BOARD, *arguments, "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        assert run.stdin
        for _ in range(10 * ARCHIVE_BYTES // len(block) + 1):
            run.stdin.write(block)
        status = Path(f"/proc/{run.pid}/status").read_text()
        summary = run.communicate()[0].decode().splitlines()[0]
    peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
    assert run.returncode == 0 and peak < MEMORY_LIMIT_MIB, (summary, peak)
    print(f"{arguments[0]}: {summary}, in {peak:.1f} MiB")


def main(folder: Path) -> None:
    board("replay", "-", "--write", folder / "untidy.pdn", text=UNTIDY)
    board("replay", "-", "--write", folder / "flat.pdn", "--checkerboard", text=UNTIDY)
    for game in ["checkers", "ugolki"]:
        # Each swap makes the computer play one move.
        commands = "swap\n" * 60 + f"save {folder / game}.pdn\n"
        board("play", game, "--level", "easy", "--seed", 1, text=commands)
        reviewed = folder / f"{game}-review.pdn"
        board("review", folder / f"{game}.pdn", "--nodes", 5000, "--write", reviewed)
    if corpus := os.environ.get("BOARD_CORPUS"):
        for name in ["Tricks traps and shots", "OCA_2.0"]:
            source = Path(corpus, "pdn_standard", "succeed", f"{name}.pdn")
            board("replay", source, "--write", folder / f"{name}.pdn")
    games = sum(check(path) for path in sorted(folder.iterdir()))
    print(f"{games} games read back in pydraughts")
    if sys.platform == "linux":
        played = (folder / "checkers.pdn").read_text()
        check_memory(played, "replay")
        check_memory(played, "find", "--fen", "W:WK1:BK32")
        check_memory(played, "explore")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
