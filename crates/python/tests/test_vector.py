import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import vector as wrappers

import checkers_ugolki as cu
from checkers_ugolki import Game, VectorEnv

LAST_MOVE = "W:W22:B18"


def started(*arguments, **options):
    env = VectorEnv(*arguments, **{"seed": 1, **options})
    return env, env.reset()[0]


def assert_shows(observation, game):
    assert np.array_equal(observation["observation"], game.observation())
    assert np.array_equal(observation["action_mask"], game.action_mask())


@pytest.mark.parametrize(("name", "rules"), [("checkers", ""), ("ugolki", "limit=20")])
def test_steps_follow_single_games(name, rules):
    env, _ = started(name, 6, rules=rules)
    games, ended = [Game(name, rules=rules) for _ in range(6)], 0
    for _ in range(120):
        actions = env.random_actions()
        seen, rewards, terminated, truncated, info = env.step(actions)
        assert seen in env.observation_space and actions in env.action_space
        assert not truncated.any()
        for index, game in enumerate(games):
            actor = game.turn
            game.push(game.move_for(actions[index]))
            outcome = game.outcome()
            assert terminated[index] == (outcome is not None)
            assert rewards[index] == ({None: 0, actor: 1}.get(outcome.winner, -1) if outcome else 0)
            if outcome:
                assert np.array_equal(info["_final_obs"], terminated)
                assert_shows(info["final_obs"][index], game)
                games[index] = Game(name, rules=rules)
                ended += 1
            assert_shows({key: array[index] for key, array in seen.items()}, games[index])
        assert env.positions == [game.position for game in games]
    assert ended > 0


@pytest.mark.parametrize("name", ["checkers", "ugolki"])
def test_writing_into_a_mask_spoils_no_later_one(name):
    env, seen = started(name, 5)
    for _ in range(6):
        seen["action_mask"][:] = 1
        seen = env.step(env.random_actions())[0]
        assert np.array_equal(seen["action_mask"], [game.action_mask() for game in env.states()])


@pytest.mark.parametrize("recast", [np.float32, np.float64, np.float16, np.asfortranarray])
def test_choose_reads_only_the_legal_logits(recast):
    env, seen = started("checkers", 50, random_plies=9)
    logits = recast(np.where(seen["action_mask"], np.arange(1426) % 97, np.nan))
    assert np.array_equal(env.choose(logits, temperature=0), np.nanargmax(logits, axis=1))
    drawn = env.choose(logits, temperature=1000)
    assert seen["action_mask"][np.arange(50), drawn].all()
    assert not np.array_equal(drawn, env.choose(logits, temperature=1000))
    with pytest.raises(ValueError, match="in game 0, a legal action's logit is NaN"):
        env.choose(logits * np.nan)
    with pytest.raises(ValueError, match=r"shape \(50, 1426\)"):
        env.choose(logits[1:])


def test_indices_serve_without_masks():
    env, seen = started("ugolki", 3, masks=False, max_plies=1)
    assert list(seen) == ["observation"] and seen in env.observation_space
    legal = env.legal_actions(14)
    assert sorted(legal[0]) == [-1, -1, *np.flatnonzero(Game("ugolki").action_mask())]
    assert list(env.step(legal[:, 0])[4]["final_obs"][0]) == ["observation"]


def test_arrays_are_never_written_while_they_are_held():
    env, seen = started("ugolki", 4)
    views = [seen["observation"][1:], memoryview(seen["action_mask"])]
    copies = [np.array(view) for view in views]
    del seen
    addresses = set()
    for _ in range(10):
        seen = env.step(env.random_actions())[0]
        addresses.add(seen["action_mask"].ctypes.data)
        assert seen["action_mask"].max() == 1
        seen["action_mask"][:] = 9
    assert len(addresses) == 2
    env.close()
    assert all(map(np.array_equal, views, copies))


def test_a_seed_gives_the_same_games_on_any_threads():
    def run(seed, threads):
        env = VectorEnv("checkers", 600, threads=threads, opponent="random", random_plies=3)
        env.reset(seed=seed)
        for _ in range(40):
            env.step(env.random_actions())
        return env.positions

    assert run(5, 1) == run(5, 3) != run(6, 1)


@pytest.mark.parametrize(
    ("spoil", "error", "text"),
    [
        (lambda a: [a[0], 0, a[2]], cu.IllegalActionError, "action 0 is illegal in game 1"),
        (lambda a: [a[0], a[1], -1], cu.IllegalActionError, "action -1 of game 2 is out of range"),
        (lambda a: a[:2], ValueError, r"shape \(3,\), not \(2,\)"),
        (lambda a: a[:, None], ValueError, r"not \(3, 1\)"),
        (lambda a: None, ValueError, "shape"),
        (lambda a: a.astype(float), TypeError, "integers, not float64"),
        (lambda a: a > 0, TypeError, "integers, not bool"),
    ],
)
def test_bad_actions_change_no_game(spoil, error, text):
    env, _ = started("checkers", 3)
    with pytest.raises(error, match=text):
        env.step(spoil(env.random_actions()))
    assert env.positions == [cu.Position()] * 3


@pytest.mark.parametrize(
    "recast", [list, np.uint16, lambda a: a.astype(">i4"), lambda a: a.repeat(2)[::2]]
)
def test_any_integers_will_do(recast):
    env, _ = started("checkers", 3)
    actions = env.random_actions()
    env.step(recast(actions))
    assert env.positions == [cu.Position().play(Game().move_for(action)) for action in actions]


@pytest.mark.parametrize(
    ("options", "error", "text"),
    [
        ({"num_envs": 0}, ValueError, "num_envs must be at least 1"),
        ({"num_envs": 10**15}, MemoryError, "not enough memory"),
        ({"threads": 0}, ValueError, "1 to 256 threads"),
        ({"threads": "two"}, TypeError, "threads"),
        ({"seed": -1}, ValueError, "seed cannot be negative"),
        ({"opponent": "wizard"}, ValueError, "random or a level"),
        ({"side": "white"}, ValueError, "only against an opponent"),
        ({"near_goal": 2}, ValueError, "checkers has no goal"),
        ({"starts": []}, ValueError, "at least one game"),
        ({"starts": "B:W5:B"}, ValueError, "is over"),
        ({"starts": Game("ugolki")}, ValueError, "of ugolki, not of checkers"),
        ({"autoreset_mode": "never"}, ValueError, "same_step, next_step or disabled"),
        ({"illegal_action": "pass"}, ValueError, "raise or lose"),
    ],
)
def test_bad_settings_name_the_cause(options, error, text):
    with pytest.raises(error, match=text):
        VectorEnv("checkers", **options)


def test_steps_come_between_reset_and_close():
    env = VectorEnv("checkers", 1)
    with pytest.raises(RuntimeError, match="must be reset"):
        env.step([0])
    env.close()
    with pytest.raises(RuntimeError, match="closed"):
        env.reset()


def test_the_engine_plays_the_other_side():
    env, _ = started("checkers", 4, opponent="normal", side="white", threads=2)
    total = 0
    for _ in range(50):
        assert {position.turn for position in env.positions} == {cu.WHITE}
        total += env.step(env.random_actions())[1].sum()
    assert total <= -4


def test_ugolki_can_be_made_to_pay():
    def rewards(**options):
        env, _ = started("ugolki", 64, **options)
        return np.array([env.step(env.random_actions())[1] for _ in range(20)])

    assert not rewards().any()
    assert rewards(near_goal=1).max() == 1
    assert rewards(shaping=1.0)[0].min() > 0


def test_truncation():
    env, _ = started("ugolki", 2, max_plies=1)
    _, _, terminated, truncated, info = env.step(env.random_actions())
    assert truncated.all() and not terminated.any()
    assert info["final_obs"][0]["action_mask"].sum() == 12


@pytest.mark.parametrize("mode", ["same_step", gymnasium.vector.AutoresetMode.NEXT_STEP])
def test_gymnasium_wrappers(mode):
    env = VectorEnv("checkers", 2, starts=LAST_MOVE, autoreset_mode=mode)
    wrapped = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(env))
    seen, _ = wrapped.reset(seed=1)
    seen, _, terminated, _, infos = wrapped.step(
        env.action_space.sample(tuple(seen["action_mask"]))
    )
    assert terminated.all() and [info["episode"]["r"] for info in infos] == [1, 1]
    assert seen["action_mask"].any() == (mode == "same_step")


def test_it_steps_without_gymnasium():
    program = """
import sys
sys.modules["gymnasium"] = None
from checkers_ugolki import VectorEnv
env = VectorEnv("ugolki", 2)
env.reset(seed=1)
print(env.step(env.random_actions())[0]["action_mask"].shape)
env.close()
env.action_space
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "(2, 4096)\n" and "spaces need Gymnasium" in run.stderr
