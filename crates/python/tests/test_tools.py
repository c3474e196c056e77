"""The engine, perft, check, databases and books."""

import pytest

import checkers_ugolki as cu
from checkers_ugolki import Engine, Game, Position


def test_analysis_proves_a_win():
    game = Game("checkers", "B:WK32:BK23,K19")
    analysis = Engine().analyse(game, nodes=200_000, lines=2)
    assert analysis.score.proven == "win" and len(analysis.lines) == 2
    assert analysis.score == analysis.lines[0].score >= analysis.lines[1].score
    for move in analysis.lines[0].moves:
        game.push(move)
    assert game.outcome().winner == cu.BLACK
    assert Engine().analyse(game).best is None
    with pytest.raises(cu.IllegalMoveError, match="over"):
        Engine().play(game)


@pytest.mark.parametrize("name", ["checkers", "ugolki"])
def test_limits_and_levels(name):
    engine, start = Engine(table_mib=1), Position(name)
    assert engine.analyse(start, depth=3).depth == 3
    assert 0 < engine.analyse(start, nodes=500).nodes <= 500
    assert Engine(threads=2).play(start, time=0.01) in start.legal_moves
    choices = [[engine.play(start, level="beginner", seed=s) for s in range(20)] for _ in range(2)]
    assert choices[0] == choices[1] and len(set(choices[0])) > 1


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda: Engine(threads=0), "1 to 256 threads"),
        (lambda: Engine(table_mib=-1), "table_mib cannot be negative"),
        (lambda: Engine().play(Game(), level="wizard"), "the levels are"),
        (lambda: Engine().play(Game(), depth=0), "plies from 1 to 120"),
        (lambda: Engine().play(Game(), time=float("nan")), "time must be a number of seconds"),
        (lambda: Engine().play(Game(), seed=2**64), "seed is too large"),
        (lambda: Engine().analyse(Game(), lines=0), "lines must be at least 1"),
        (lambda: cu.perft(Game(), -1), "depth cannot be negative"),
        (lambda: cu.perft(Game(), 500), "too deep"),
    ],
)
def test_bad_settings_name_the_cause(call, text):
    with pytest.raises(ValueError, match=text):
        call()


def test_review_finds_the_gift():
    game = Game()
    game.push_all("11-15 23-19 12-16 19x12")
    review = Engine().review(cu.Record(game, {"Event": "Club night"}), nodes=5000)
    gift = review.moves[review.turning_point]
    assert (str(gift.move), gift.side) == ("12-16", cu.BLACK)
    assert gift.judgement in ("mistake", "blunder") and gift.score < gift.best_score
    assert "?" in review.record.notes(2).mark and review.record.tags["Event"] == "Club night"
    assert not Engine().review(game, nodes=5000, language="ru").moves[2].detail.isascii()


def test_perft():
    assert cu.perft(Position(), 8) == 845_931
    assert cu.perft(Position("checkers", "B:WK32:BK1"), 50, threads=2, table_mib=16) > 2**64
    shares = cu.divide(Game("ugolki"), 2)
    assert shares == dict.fromkeys(Game("ugolki").legal_moves, 12)


def right_generator(depth, fen, moves, name="checkers"):
    game = Game(name, fen)
    game.push_all(" ".join(moves))
    return cu.divide(game, depth)


def test_check_passes_a_right_generator():
    assert cu.check(right_generator, depth=3).positions > 80
    as_pairs = cu.check(lambda *asked: right_generator(*asked, "ugolki").items(), "ugolki", depth=2)
    assert as_pairs.is_complete


def test_check_finds_a_missing_move():
    def no_double_jumps(*asked):
        return {move: n for move, n in right_generator(*asked).items() if len(move.captured) < 2}

    with pytest.raises(cu.CheckError) as fault:
        cu.check(no_double_jumps, depth=1)
    assert fault.value.missing[0].count("x") >= 2 and fault.value.fen in str(fault.value)


@pytest.mark.parametrize(
    ("generator", "cause"), [(lambda *_: 1 / 0, ZeroDivisionError), (lambda *_: None, TypeError)]
)
def test_check_reports_what_a_generator_raises(generator, cause):
    with pytest.raises(cu.CheckError, match=cause.__name__) as fault:
        cu.check(generator)
    assert isinstance(fault.value.__cause__, cause)


def test_databases(tmp_path):
    with pytest.raises(ValueError, match="has no databases"):
        cu.Databases(tmp_path)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        cu.Databases(tmp_path / "nowhere")
    databases = cu.Databases.build(3, tmp_path, threads=1)
    position = Position("checkers", "B:WK32:BK1,K5")
    assert (databases.pieces, databases.probe(position)) == (3, cu.Exact("win", 31))
    assert databases.probe(position.play(databases.best_move(position))) == cu.Exact("loss", 30)
    repeated = Game("checkers", "W:WK32:BK1,K9")
    for move in ["32-28", "9-5", "28-32", "5-9", "32-28", "9-5", "28-32"]:
        repeated.push(move)
    assert str(databases.best_move(repeated)) == "1-6"
    assert databases.probe(Game()) is None
    assert Engine(databases=databases.folder).analyse(position, depth=2).score.plies == 31
    with pytest.raises(ValueError, match="of ugolki, not of checkers"):
        databases.probe(Game("ugolki"))


def test_books_and_openings(tmp_path):
    book, game = cu.Book(), Game()
    entries = book.moves(game)
    assert len(book) > len(entries) > 0 and entries[0].score >= entries[-1].score
    assert book.choose(game, seed=1) in [entry.move for entry in entries]
    assert book.choose(Position("checkers", "B:WK32:BK1")) is None
    ballot = cu.ballots()[0]
    game.push_all(ballot.moves)
    assert game.ballot == ballot.number
    game = Game()
    game.push_all("11-15 23-18")
    assert (game.opening, game.ballot) == ("Cross", None)
    (tmp_path / "bad.book").write_text("no book")
    with pytest.raises(ValueError, match="bad.book"):
        cu.Book("checkers", tmp_path / "bad.book")
    with pytest.raises(FileNotFoundError):
        cu.Book("checkers", tmp_path / "missing.book")


def test_a_damaged_block_is_an_error_to_a_probe_and_a_warning_to_a_search(tmp_path):
    databases = cu.Databases.build(4, tmp_path, per_side=2)
    assert (databases.pieces, databases.most_pieces) == (3, 4)
    file = tmp_path / "0m2k-0m2k.dtw"
    sound = file.read_bytes()
    file.write_bytes(sound[:100] + bytes(len(sound) - 100))
    game = Game("checkers", "B:WK28,K32:BK1,K5")
    with pytest.raises(ValueError, match="0m2k-0m2k.dtw is damaged"):
        databases.probe(game)
    with pytest.warns(RuntimeWarning, match="0m2k-0m2k.dtw is damaged"):
        assert Engine(databases=tmp_path).play(game, depth=3) in game.legal_moves


@pytest.mark.parametrize("mib", [2**19, 2**30])
def test_a_table_that_does_not_fit(mib):
    with pytest.raises(MemoryError):
        Engine(table_mib=mib)
    with pytest.raises(MemoryError):
        cu.perft(Game(), 5, table_mib=mib)
