"""Each long call would run for hours, so its test ends only if Ctrl-C is answered. That comes from
another Python thread, which runs only if the GIL is released."""

import _thread
import faulthandler
import os
import signal
import threading

import pytest

import checkers_ugolki as cu
from checkers_ugolki import Engine, Game, VectorEnv

FOR_EVER = 10**15


@pytest.fixture(autouse=True)
def fail_rather_than_hang():
    faulthandler.dump_traceback_later(120, exit=True)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture(autouse=True)
def answer_ctrl_c():
    # A shell starts its background jobs with the signal ignored, and Python leaves it so.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


def interrupt(call):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        call()


def test_the_engine_can_be_used_again():
    engine, game = Engine(threads=2), Game()
    game.push("11-15")
    interrupt(lambda: engine.analyse(game, nodes=FOR_EVER))
    interrupt(lambda: engine.review(game, nodes=FOR_EVER))
    assert engine.play(game, depth=2) in game.legal_moves


def test_perft_and_check():
    interrupt(lambda: cu.perft(Game(), 24))
    interrupt(lambda: cu.check(lambda *_: cu.perft(Game(), 24)))


def test_a_database_build(tmp_path):
    interrupt(lambda: cu.Databases.build(6, tmp_path, threads=1))
    assert cu.Databases.build(2, tmp_path).pieces >= 2


def test_a_step_changes_no_game():
    env = VectorEnv("checkers", 2, opponent="max", opponent_nodes=FOR_EVER, side="black")
    env.reset()
    interrupt(lambda: env.step([Game().action_for("11-15")] * 2))
    assert env.positions == [cu.Position()] * 2


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_start_again_in_a_forked_process():
    env, engine = VectorEnv("checkers", 300, threads=2), Engine(threads=2)
    env.reset()
    env.step(env.random_actions())
    engine.analyse(Game(), depth=3)
    before = env.positions
    if (child := os.fork()) == 0:
        try:
            assert env.positions == before and engine.analyse(Game(), depth=5).depth == 5
            env.step(env.random_actions())
            env.close()
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
