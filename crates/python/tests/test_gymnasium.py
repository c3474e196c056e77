import copy
import multiprocessing
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from checkers_ugolki import VectorEnv

IDS = ["checkers_ugolki/Checkers-v0", "checkers_ugolki/Ugolki-v0"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", IDS)
def test_the_single_game_passes_the_checker(name):
    check_env(gymnasium.make(name).unwrapped)


def test_a_single_game_is_played_to_its_end():
    env = gymnasium.make(IDS[0], side="black")
    seen, _ = env.reset(seed=1)
    has_ended = False
    while not has_ended:
        mask = env.get_wrapper_attr("action_masks")()
        assert np.array_equal(mask, seen["action_mask"])
        seen, reward, has_ended, _, info = env.step(env.action_space.sample(seen["action_mask"]))
    assert reward in (-1, 0, 1) and info == {}
    env.reset()
    assert env.step(0)[1:] == (-1, True, False, {"illegal_action": True})


def test_final_info_marks_the_games_that_ended():
    env = gymnasium.make_vec(IDS[0], 2)
    assert isinstance(env, VectorEnv) and env.autoreset_mode == env.metadata["autoreset_mode"]
    env.reset(seed=1)
    _, rewards, _, _, info = env.step([env.random_actions()[0], 0])
    assert list(rewards) == [0, -1]
    assert list(info["_final_info"]) == list(info["final_info"]["illegal_action"]) == [False, True]


def test_a_reset_mask_leaves_the_other_games():
    env = VectorEnv("checkers", 2, max_plies=1, autoreset_mode="disabled")
    env.reset(seed=1)
    env.step(env.random_actions())
    with pytest.raises(RuntimeError, match="game 0 has ended"):
        env.step(env.random_actions())
    seen, _ = env.reset(options={"reset_mask": np.array([True, False])})
    assert list(seen["observation"][:, 4, 0, 0]) == [0, 1]
    with pytest.raises(ValueError, match="2 booleans"):
        env.reset(options={"reset_mask": [0, 1]})


def test_an_old_gymnasium_is_refused(monkeypatch):
    monkeypatch.setattr(gymnasium, "__version__", "1.3.0")
    with pytest.raises(ImportError, match="1.4 or later"):
        VectorEnv()


def future(env):
    steps = [env.step(env.random_actions()) for _ in range(40)]
    return [(seen["observation"].tolist(), rewards.tolist()) for seen, rewards, *_ in steps]


def under_way(**settings):
    env = VectorEnv("checkers", 4, starts="B:WK32,K28:BK1,K5:H50", random_plies=2, **settings)
    env.reset()
    future(env)
    return env


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
@pytest.mark.parametrize(
    "settings", [{}, {"opponent": "random", "threads": 2}, {"autoreset_mode": "next_step"}]
)
def test_a_copy_has_the_same_future(copied, settings):
    env = under_way(**settings)
    other = copied(env)
    assert future(other) == future(env)


def test_a_spawned_process_goes_on_with_it():
    env = under_way()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        actions = pool.apply(VectorEnv.random_actions, [env])
    assert np.array_equal(actions, env.random_actions())
