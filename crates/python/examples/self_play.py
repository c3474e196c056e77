"""Learns either game by self-play with tree search, and then plays `normal`.

All the games search in step, so each simulation is one batch of states and one call of the network.
Values are backed up by minimax, and the network learns them throughout each tree. On two cores that
learns much sooner than AlphaZero's averages do. Needs: pip install jax optax
"""

import argparse
import time
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from checkers_ugolki import States, VectorEnv

GAMES, SIMULATIONS, LEAST_VISITS, EXPLORATION, DISCOUNT = 256, 24, 3, 0.25, 0.995
INPUTS, HIDDEN, BATCH, MEMORY = 4 * 64 + 4, 64, 1024, 400_000
# For each game: its rules, the most actions that the search considers, and a lead's first worth.
SETTINGS = {"checkers": ("", 24, 5.0), "ugolki": ("tournament", 64, 5.0)}


def inputs(states: States) -> Any:
    planes, choices = states.observations(), (states.legal_actions() >= 0).sum(1)
    facts = planes[:, 4, 0, 0], planes[:, 5, 0, 0] / 40, 1 / (choices + 1), states.leads()
    pieces = planes[:, :4].reshape(len(states), INPUTS - len(facts))
    return np.concatenate([pieces, np.stack(facts, 1)], 1, dtype=np.float32)


def network(weights: Any, inputs: Any, library: Any = np) -> Any:
    """The value for the side to move. NumPy takes any size of batch, and JAX has the gradient."""
    hidden = library.maximum(inputs @ weights["hidden"] + weights["bias"], 0)
    return library.tanh(hidden @ weights["value"] + inputs[:, -1] * weights["lead"])


def search(weights: Any, roots: States, simulations: int) -> tuple[Any, Any, States, Any]:
    """Each root's actions and their values; and the nodes that were searched, with theirs."""
    games, width = len(roots), SETTINGS[roots.kind][1]
    every = np.arange(games)
    # Simulation s of game g makes node s * games + g.
    nodes = roots[np.tile(every, simulations + 1)]
    actions, children = np.full((2, len(nodes), width), -1, np.int32)
    visits = np.zeros((len(nodes), width), np.float32)
    values = np.full_like(visits, -np.inf)

    def expand(places: Any, states: States) -> None:
        nodes[places], actions[places] = states, states.legal_actions(width)[:, :width]
        rows, slots = np.nonzero(actions[places] >= 0)
        after = states[rows]
        after.apply(actions[places[rows], slots])
        is_over, results = after.outcomes()
        values[places[rows], slots] = -np.where(is_over, results, network(weights, inputs(after)))

    expand(every, roots)
    for simulation in range(1, simulations + 1):
        path, going, at = [], every, every
        parents, slots = np.empty((2, games), np.int64)
        while len(going):
            tried = visits[at]
            curiosity = np.sqrt(np.log(tried.sum(1, keepdims=True) + 2) / (tried + 1))
            slot = (values[at] + EXPLORATION * curiosity).argmax(1)
            path.append((at, slot))
            parents[going], slots[going], at = at, slot, children[at, slot]
            going, at = going[at >= 0], at[at >= 0]

        leaves = nodes[parents]
        leaves.apply(actions[parents, slots])
        is_open = ~leaves.outcomes()[0]
        places = simulation * games + every[is_open]
        children[parents[is_open], slots[is_open]] = places
        expand(places, leaves[is_open])
        for at, slot in reversed(path):
            visits[at, slot] += 1
            below = children[at, slot]
            values[at, slot] = np.where(
                below >= 0, -DISCOUNT * values[below].max(1), values[at, slot]
            )

    is_searched = visits.sum(1) >= LEAST_VISITS
    # Of equal moves, the one that has been looked at most is the safest.
    scores = values[:games] + 0.02 * np.log1p(visits[:games])
    return actions[:games], scores, nodes[is_searched], values[is_searched].max(1)


def train(game: str, steps: int, seed: int) -> Any:
    rules, _, lead = SETTINGS[game]
    env = VectorEnv(game, GAMES, rules=rules, seed=seed, random_plies=4, masks=False)
    env.reset()
    rng = np.random.default_rng(seed)
    shapes = {"hidden": (INPUTS, HIDDEN), "bias": (HIDDEN,), "value": (HIDDEN,)}
    weights = {
        name: rng.normal(0, 0.03, shape).astype(np.float32) for name, shape in shapes.items()
    }
    weights["lead"] = np.array(lead, np.float32)
    optimizer = optax.adam(optax.linear_schedule(3e-3, 2e-4, 4 * steps))
    state = optimizer.init(weights)

    @jax.jit
    def learn(weights: Any, state: Any, batch: Any) -> Any:
        errors = jax.grad(lambda it: ((network(it, batch[:, :-1], jnp) - batch[:, -1]) ** 2).mean())
        updates, state = optimizer.update(errors(weights), state)
        return optax.apply_updates(weights, updates), state

    memory, stored = np.empty((MEMORY, INPUTS + 1), np.float32), 0
    for _ in range(steps):
        actions, scores, searched, targets = search(weights, env.states(), SIMULATIONS)
        env.step(
            actions[np.arange(GAMES), (scores + 0.03 * rng.gumbel(size=scores.shape)).argmax(1)]
        )
        memory[(stored + np.arange(len(targets))) % MEMORY] = np.c_[inputs(searched), targets]
        stored += len(targets)
        for _ in range(4):
            weights, state = learn(
                weights, state, memory[rng.integers(min(stored, MEMORY), size=BATCH)]
            )
        weights = jax.tree.map(np.asarray, weights)
    return weights


def score(weights: Any, game: str, games: int, simulations: int) -> float:
    """The points a game against `normal`, with both colours and half a point for a draw."""
    env = VectorEnv(
        game, games, rules=SETTINGS[game][0], seed=2**32, opponent="normal", random_plies=2
    )
    env.reset()
    results = np.full(games, np.nan)
    # Only the first game in each slot counts: quick games would otherwise count more often.
    while (is_open := np.isnan(results)).any():
        actions, scores, *_ = search(weights, env.states()[is_open], simulations)
        chosen = env.random_actions()
        chosen[is_open] = actions[np.arange(len(actions)), scores.argmax(1)]
        _, rewards, terminated, truncated, _ = env.step(chosen)
        has_ended = (terminated | truncated) & is_open
        results[has_ended] = rewards[has_ended]
    return float(results.mean() + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SETTINGS)
    parser.add_argument("--steps", type=int, default=1000, help="of self-play, a move in each game")
    parser.add_argument("--games", type=int, default=256, help="against normal")
    parser.add_argument("--simulations", type=int, default=100, help="for each move in those")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    started = time.perf_counter()
    weights = train(given.game, given.steps, given.seed)
    points = score(weights, given.game, given.games, given.simulations)
    print(f"{points:.1%} against normal, after {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
