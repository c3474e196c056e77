"""`play_match`."""

import _thread
import signal
import threading

import pytest

from checkers_ugolki import Game, parse_pdn, play_match


def first_move(game):
    return game.legal_moves[0]


def test_a_function_plays_a_level():
    seen = []
    result = play_match(first_move, "easy", nodes=100, pairs=2, max_plies=9, on_game=seen.append)
    assert (result.wins, result.draws, result.losses, result.elo) == (0, 4, 0, 0)
    assert seen == result.games and [it.first_side for it in seen] == ["white", "black"] * 2
    assert result.first.nodes_per_second is None and result.second.nodes_per_second > 0
    assert '[White "first_move"]' in str(seen[0].record)
    assert list(parse_pdn(str(seen[0].record))) == [seen[0].record]


def test_openings_may_be_games_or_a_file(tmp_path):
    opening = Game("ugolki")
    opening.push("c3-c4")
    (tmp_path / "openings.pdn").write_text("1. c3-c4 *")
    for openings in [[opening], tmp_path / "openings.pdn"]:
        result = play_match(first_move, first_move, "ugolki", openings=openings, max_plies=1)
        assert [it.record.game() for it in result.games] == [opening] * 2


@pytest.mark.parametrize(
    ("bot", "kind", "shown"),
    [
        (lambda game: 1 / 0, "crash", r"(?s)ZeroDivisionError.*test_matches\.py"),
        (lambda game: "1-5", "illegal-move", "illegal move"),
        (lambda game: None, "illegal-move", "not NoneType"),
    ],
)
def test_a_fault_loses_the_game_and_is_shown(bot, kind, shown):
    with pytest.warns(RuntimeWarning, match=shown):
        result = play_match(bot, first_move, nodes=1, pairs=1)
    assert result.losses == 2 and [it.forfeit.kind for it in result.games] == [kind] * 2


def test_ctrl_c_keeps_the_games_and_ends_an_endless_function():
    first_game, ended = threading.Event(), threading.Event()

    def bot(game):
        if len(calls) < 1:
            calls.append(game)
            return first_move(game)
        try:
            first_game.wait()
            _thread.interrupt_main()
            while True:
                pass
        finally:
            ended.set()

    calls = []
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            play_match(bot, first_move, nodes=1, max_plies=5, on_game=lambda _: first_game.set())
    finally:
        signal.signal(signal.SIGINT, inherited)
    assert len(raised.value.match_result.games) == 1 and ended.wait(60)


def test_a_late_call_has_ended_before_the_function_is_called_again():
    busy, first_game = threading.Lock(), threading.Event()

    def bot(game):
        assert busy.acquire(blocking=False)
        try:
            if not first_game.is_set():
                first_game.wait()
                threading.Event().wait(0.2)
            return first_move(game)
        finally:
            busy.release()

    def on_game(_):
        first_game.set()

    with pytest.warns(RuntimeWarning):
        result = play_match(bot, first_move, pairs=1, max_plies=5, grace=0.5, on_game=on_game)
    assert [game.forfeit and game.forfeit.kind for game in result.games] == ["timeout", None]


def test_exit_in_a_function_and_an_error_in_on_game_end_the_match():
    def leave(game):
        raise SystemExit

    with pytest.raises(SystemExit):
        play_match(leave, first_move, nodes=1)
    with pytest.raises(ZeroDivisionError):
        play_match(first_move, first_move, nodes=1, on_game=lambda _: 1 / 0)


@pytest.mark.parametrize(
    ("player", "options", "error", "cause"),
    [
        (3, {}, TypeError, "a function, a level"),
        ("nromal", {}, ValueError, "nor one of the levels"),
        ("none.so", {}, ValueError, "the library cannot be loaded"),
        ("max", {"first_params": {"luck": 1}}, ValueError, "no parameter luck"),
        ("max", {"time": 1, "nodes": 1}, ValueError, "give one of"),
        ("max", {"sprt": (5, 0)}, ValueError, "the lower first"),
        ("max", {"openings": "none.pdn"}, FileNotFoundError, "none.pdn"),
    ],
)
def test_bad_arguments_are_named(player, options, error, cause):
    with pytest.raises(error, match=cause):
        play_match(player, first_move, **options)
