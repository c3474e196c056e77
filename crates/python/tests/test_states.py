import copy
import pickle
import random

import numpy as np
import pytest

import checkers_ugolki as cu
from checkers_ugolki import Engine, Game, Position, States

KINGS = "B:WK32,K28:BK1,K5:H60"


@pytest.mark.parametrize("start", [Game("checkers", KINGS), Game("ugolki", rules="limit=9")])
def test_states_follow_single_games(start):
    rng, games = random.Random(1), [start.copy() for _ in range(12)]
    states = States(games)
    for _ in range(25):
        indices = [*range(8), *rng.choices(range(-12, 12), k=4)]
        states, games = states[indices], [games[index].copy() for index in indices]
        actions = [
            rng.choice(row[row >= 0] if row[0] >= 0 else row) for row in states.legal_actions()
        ]
        states.apply(actions)
        states = pickle.loads(pickle.dumps(states))
        for game, action in zip(games, actions, strict=True):
            if action >= 0:
                game.push(game.move_for(action))
        assert np.array_equal(states.observations(), [game.observation() for game in games])
        assert np.array_equal(states.action_masks(), [game.action_mask() for game in games])
        assert list(states.outcomes()[0]) == [game.is_game_over() for game in games]
        for row, game in zip(states.legal_actions(70), games, strict=True):
            assert len(row) == 70 and sorted(row[row >= 0]) == list(
                np.flatnonzero(game.action_mask())
            )
    assert states.outcomes()[0].any()


def test_copies_are_apart():
    states = States([Position("checkers", "W:W22:B18"), Game()])
    copies = [states.copy(), copy.copy(states), copy.deepcopy(states)]
    states.apply([states.legal_actions()[0, 0], -1])
    assert [list(array) for array in states.outcomes()] == [[True, False], [-1, 0]]
    assert list(states.leads()) == pytest.approx([-1 / 12, 0])
    assert not any(other.outcomes()[0].any() for other in copies)
    states[::-1] = states
    assert [game.is_game_over() for game in states] == [False, True]
    assert len(states[states.outcomes()[0]]) == 1 and states[[]].observations().shape == (
        0,
        8,
        8,
        8,
    )


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda s: s.apply([s.legal_actions()[0, 0], 0]), cu.IllegalActionError, "in game 1"),
        (lambda s: s.apply([-2, -1]), cu.IllegalActionError, "action -2 of game 0"),
        (lambda s: s.apply([-1]), ValueError, "shape"),
        (lambda s: s[[2]], IndexError, "index 2 is out of range for 2 games"),
        (lambda s: s[[-3]], IndexError, "index -3"),
        (lambda s: s[0], IndexError, "one dimension"),
        (lambda s: s.__setitem__([0], States([Game("ugolki")])), ValueError, "of ugolki"),
        (lambda s: s.__setitem__([0], s), ValueError, "length of indices"),
        (lambda s: States([Game(), Game("ugolki")]), ValueError, "of ugolki"),
        (lambda s: States(["11-15"]), TypeError, "a Game or a Position"),
    ],
)
def test_a_refused_call_changes_nothing(call, error, text):
    states = States([Game(), Game()])
    with pytest.raises(error, match=text):
        call(states)
    assert list(states) == [Game(), Game()]


def played(name, plies):
    game, rng = Game(name), random.Random(3)
    for _ in range(plies):
        game.push(rng.choice(game.legal_moves))
    return game.positions


@pytest.mark.parametrize("name", ["checkers", "ugolki"])
def test_labels_depend_on_neither_order_nor_threads(name):
    positions, engine = played(name, 7), Engine(table_mib=1)
    fresh = [Engine(table_mib=1).analyse(position, nodes=3000) for position in positions]
    assert engine.analyse(positions[0], nodes=3000) != engine.analyse(positions[0], nodes=3000)
    assert engine.analyse_many(positions, nodes=3000) == fresh
    assert (
        Engine(threads=3, table_mib=1).analyse_many(reversed(positions), nodes=3000) == fresh[::-1]
    )
    engine.clear()
    assert engine.analyse(positions[0], nodes=3000) == fresh[0]
    assert engine.analyse_many([]) == []


def test_evaluation():
    engine, positions = Engine(), played("checkers", 20) + played("ugolki", 20)
    assert list(engine.evaluate(positions)) == [engine.evaluate(it) for it in positions]
    assert list(engine.evaluate(States(positions[:21]))) == list(engine.evaluate(positions[:21]))
    assert 50 < engine.evaluate(Game("checkers", "B:W21-31:B1-12")) < 1000
    assert engine.evaluate(Position("checkers", "B:W8:B")) == -30_000
    assert engine.evaluate(Game("checkers", "B:WK32:BK1,K2,K3:H80")) == 0
    with pytest.raises(TypeError, match="a Game or a Position, not int"):
        engine.evaluate([1])
