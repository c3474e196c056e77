"""Steps a second from Python, beside OpenSpiel's checkers in the same run.

Needs a release build, which is what pip makes, and: pip install open_spiel

Games are played at random. The cases take turns, and each figure is the median of its rounds, by
the wall clock. The choice of actions is timed too: ours draws them from a policy's logits.
"""

import argparse
import random
import resource
import statistics
import sys
from collections.abc import Callable
from time import perf_counter

import numpy as np
import pyspiel

from checkers_ugolki import Engine, Game, Position, VectorEnv

Case = Callable[[float], float]
"""Runs for about so many seconds, and returns its steps a second."""

GAMES = ("checkers", "ugolki")


def open_spiel_observed(seconds: float) -> float:
    game = pyspiel.load_game("checkers")
    state, steps, spent = game.new_initial_state(), 0, 0.0
    while spent < seconds:
        started = perf_counter()
        state.apply_action(random.choice(state.legal_actions()))
        if state.is_terminal():
            state = game.new_initial_state()
        state.observation_tensor()
        state.legal_actions_mask()
        spent += perf_counter() - started
        steps += 1
    return steps / spent


def open_spiel_loop(seconds: float) -> float:
    game = pyspiel.load_game("checkers")
    steps, started = 0, perf_counter()
    while perf_counter() - started < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
    return steps / (perf_counter() - started)


def plain_loop(name: str, rules: str) -> Case:
    def run(seconds: float) -> float:
        steps, started = 0, perf_counter()
        while perf_counter() - started < seconds:
            game = Game(name, rules=rules)
            while not game.is_game_over():
                game.push(random.choice(game.legal_moves))
                steps += 1
        return steps / (perf_counter() - started)

    return run


def vector(name: str, games: int, threads: int, masks: bool = True) -> Case:
    env = VectorEnv(name, games, seed=1, threads=threads, masks=masks)
    env.reset()
    logits = np.random.default_rng(1).random((games, env.layout.actions), np.float32)

    def run(seconds: float) -> float:
        steps, spent = 0, 0.0
        while spent < seconds:
            started = perf_counter()
            # As in any loop, one step's arrays are held until the next has been taken.
            _held = env.step(env.choose(logits))
            spent += perf_counter() - started
            steps += games
        return steps / spent

    # Until the games are at different stages, branches are too easy to predict.
    for _ in range(100):
        env.step(env.random_actions())
    return run


def repeated(work: Callable[[], object], count: int) -> Case:
    def run(seconds: float) -> float:
        done, started = 0, perf_counter()
        while perf_counter() - started < seconds:
            work()
            done += count
        return done / (perf_counter() - started)

    return run


def expansions(name: str) -> tuple[Case, Case]:
    """Copying 1,024 games, moving in each and reading the results: one by one, and as States."""
    env = VectorEnv(name, 1024, seed=1)
    env.reset()
    for _ in range(300):
        env.step(env.random_actions())
    states, indices = env.states(), np.random.default_rng(1).permutation(1024)
    games, actions = list(states), env.random_actions()[indices]
    pairs = list(zip(indices.tolist(), actions.tolist(), strict=True))

    def singly() -> object:
        results = []
        for index, action in pairs:
            game = games[index].copy()
            game.push(game.move_for(action))
            legal = [game.action_for(move) for move in game.legal_moves]
            results.append((game.observation(), legal, game.outcome()))
        return results

    def together() -> object:
        leaves = states[indices]
        leaves.apply(actions)
        return leaves.observations(), leaves.legal_actions(), leaves.outcomes()

    return repeated(singly, 1024), repeated(together, 1024)


def evaluations(name: str) -> Case:
    """Over whole games, as `cargo bench --bench search evaluate` does in Rust."""
    engine, positions = Engine(), list[Position]()
    while len(positions) < 10_000:
        game = Game(name)
        while len(game.move_stack) < 200 and game.legal_moves:
            positions.append(game.position)
            game.push(random.choice(game.legal_moves))
    return repeated(lambda: engine.evaluate(positions), len(positions))


def peak_mib() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20


def memory_growth(name: str) -> float:
    """The MiB by which ten million steps raise the peak, after the first game in each slot."""
    env = VectorEnv(name, 1024, seed=1)
    env.reset()
    peaks = []
    for steps in (1100, 10_000):
        for _ in range(steps):
            _held = env.step(env.random_actions())
        peaks.append(peak_mib())
    return peaks[1] - peaks[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each case in a round")
    parser.add_argument("--large", type=int, default=16_384, help="the games of a large batch")
    arguments = parser.parse_args()
    for name in GAMES:
        print(f"{name}: ten million steps add {memory_growth(name):.1f} MiB")

    observed, bare = "OpenSpiel, observation and mask", "OpenSpiel, plain loop"
    # Each case, and the one that it is compared with.
    cases: dict[str, tuple[Case, str]] = {observed: (open_spiel_observed, observed)}
    for name in GAMES:
        cases[f"{name}, 1,024 games"] = vector(name, 1024, 1), observed
        cases[f"{name}, 1,024 games, no masks"] = vector(name, 1024, 1, masks=False), observed
    for name in GAMES:
        singly, together = expansions(name)
        cases[f"{name}, a loop of Game"] = singly, f"{name}, a loop of Game"
        cases[f"{name}, States"] = together, f"{name}, a loop of Game"
        cases[f"{name}, evaluate"] = evaluations(name), f"{name}, evaluate"
    for name in GAMES:
        large = f"{name}, {arguments.large:,} games"
        cases[large] = vector(name, arguments.large, 1), observed
        cases[f"{large}, 2 threads"] = vector(name, arguments.large, 2), large
    cases[bare] = open_spiel_loop, bare
    cases["checkers, plain loop"] = plain_loop("checkers", ""), bare
    cases["ugolki, plain loop"] = plain_loop("ugolki", "tournament"), bare

    rounds = [
        {label: case(arguments.seconds) for label, (case, _) in cases.items()}
        for _ in range(arguments.rounds)
    ]
    speeds = {label: statistics.median(each[label] for each in rounds) for label in cases}
    for label, (_, other) in cases.items():
        ratio = "" if other == label else f"{speeds[label] / speeds[other]:8.2f} times {other}"
        print(f"{label:36}{speeds[label]:12,.0f}{ratio}")


if __name__ == "__main__":
    main()
