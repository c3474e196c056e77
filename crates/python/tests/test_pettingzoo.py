import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import checkers_ugolki as cu
from checkers_ugolki.pettingzoo import env

GAMES = [("checkers", ""), ("ugolki", ""), ("ugolki", "tournament")]

# PettingZoo advises against the dictionaries of its own board games, which it excuses by name.
pytestmark = pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask")


@pytest.mark.parametrize(("name", "rules"), GAMES)
def test_pettingzoo_s_own_tests(name, rules):
    api_test(env(name, rules=rules), num_cycles=600)
    seed_test(lambda: env(name, rules=rules))
    render_test(lambda render_mode: env(name, rules=rules, render_mode=render_mode))


@pytest.mark.parametrize("name", ["checkers", "ugolki"])
def test_the_waiting_agent_sees_its_own_side(name):
    table = env(name)
    table.reset()
    table.step(table.observe("player_0")["action_mask"].argmax())
    fen = table.unwrapped.game.position.fen()
    if_it_were_to_move = cu.Game(name, {"W": "B", "B": "W"}[fen[0]] + fen[1:])
    waiting = table.observe("player_0")
    assert np.array_equal(waiting["observation"], if_it_were_to_move.observation())
    assert not waiting["action_mask"].any()


def test_a_win_pays_the_winner_and_an_illegal_action_nobody():
    table = env("checkers", fen="W:W22:B18")
    table.reset()
    with pytest.raises(cu.IllegalActionError):
        table.step(0)
    assert table.agent_selection == "player_1"
    table.step(table.last()[0]["action_mask"].argmax())
    assert table.rewards == {"player_0": -1, "player_1": 1} and all(table.terminations.values())
