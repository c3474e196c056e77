"""The examples, and the Python in the docs."""

import csv
import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

CRATE = Path(__file__).parents[1]
DOCS = CRATE / "../../docs"
PAGES = [CRATE / "README.md", DOCS / "python.md", DOCS / "learning.md", DOCS / "matches.md"]


def example(name, *arguments):
    command = [sys.executable, CRATE / "examples" / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True)


def test_the_table_of_an_archive(tmp_path):
    (tmp_path / "games.pdn").write_text("1. 11-15 23-19 0-1\n\n1. 11-19 *\n\n1. c3-c4 *\n")
    run = example("pdn_table.py", tmp_path / "games.pdn")
    rows = csv.DictReader(run.stdout.splitlines())
    assert [(row["game"], row["turn"], row["move"], row["result"]) for row in rows] == [
        ("1", "black", "11-15", "-1"),
        ("1", "white", "23-19", "1"),
        ("2", "white", "c3-c4", ""),
    ]
    assert "11-19" in run.stderr


def test_training_learns():
    pytest.importorskip("optax")
    last_line = example("train.py", "--updates", "100").stdout.splitlines()[-1]
    # An untrained agent scores about 65%.
    assert float(last_line.split("%")[0]) > 80


def test_tree_search_plays_whole_games():
    pytest.importorskip("optax")
    run = example("self_play.py", "checkers", "--steps=2", "--games=4", "--simulations=4")
    assert re.fullmatch(r"[\d.]+% against normal, after \d+ s\n", run.stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sessions = re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(sessions), {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > 0 and failed == 0
