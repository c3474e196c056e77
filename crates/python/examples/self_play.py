"""Learns either game by self-play with tree search, as AlphaZero does, and then plays `normal`.

All the games search in step, so each simulation is one batch of states and one call of the network.
Needs: pip install jax optax
"""

import argparse
import time
from collections import deque
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from checkers_ugolki import States, VectorEnv, layout

GAMES, HORIZON, SIMULATIONS = 256, 16, 32
HIDDEN, EMBEDDING, BATCH, LAMBDA, EXPLORATION = 192, 32, 512, 0.85, 1.0
OPTIMIZER = optax.adamw(1e-3, weight_decay=0.05)
# For each game: its rules, the most actions that the search considers, and a lead's first worth.
SETTINGS = {"checkers": ("", 24, 6.0), "ugolki": ("tournament", 64, 10.0)}


def initial_weights(game: str, key: Any) -> Any:
    keys, shape = jax.random.split(key, 3), layout(game)
    return {
        "first": jax.random.normal(keys[0], (4 * 64 + 3, HIDDEN)) / 5,
        "second": jax.random.normal(keys[1], (HIDDEN, HIDDEN)) / HIDDEN**0.5,
        "policy": jax.random.normal(keys[2], (HIDDEN, EMBEDDING)) / HIDDEN**0.5,
        "actions": jnp.zeros((shape.actions, EMBEDDING)),
        "value": jnp.zeros(HIDDEN),
        "lead": jnp.array(SETTINGS[game][2]),
    }


def inputs(states: States) -> tuple[Any, Any, Any]:
    width = SETTINGS[states.kind][1]
    return states.observations(), states.legal_actions(width)[:, :width], states.leads()


@jax.jit
def network(weights: Any, planes: Any, actions: Any, leads: Any) -> tuple[Any, Any]:
    """The log-probability of each of the legal actions, and the value for the side to move."""
    counters = jnp.stack([jnp.ones(len(planes)), planes[:, 4, 0, 0], planes[:, 5, 0, 0] / 40], 1)
    pieces = planes[:, :4].reshape(len(planes), -1)
    hidden = jax.nn.relu(jnp.concatenate([pieces, counters], 1) @ weights["first"])
    hidden = jax.nn.relu(hidden @ weights["second"])
    logits = (weights["actions"][actions] * (hidden @ weights["policy"])[:, None]).sum(2)
    value = jnp.tanh(hidden @ weights["value"] + leads * weights["lead"])
    return jax.nn.log_softmax(jnp.where(actions >= 0, logits, -1e9)), value


def search(weights: Any, roots: States, simulations: int) -> tuple[Any, Any, Any]:
    """Each root's actions, the logits of a better policy for them, and its value."""
    games, width = len(roots), SETTINGS[roots.kind][1]
    every = np.arange(games)
    # Simulation s of game g makes node s * games + g.
    nodes = roots[np.tile(every, simulations + 1)]
    actions, children = np.full((2, len(nodes), width), -1, np.int32)
    priors, visits, means = np.zeros((3, len(nodes), width), np.float32)

    def expand(places: Any, states: States) -> tuple[Any, Any]:
        seen = inputs(states)
        policy, values = map(np.asarray, network(weights, *seen))
        is_over, results = states.outcomes()
        values = np.where(is_over, results, values)
        nodes[places], actions[places], priors[places] = states, seen[1], np.exp(policy)
        means[places] = np.where(seen[1] >= 0, values[:, None], -np.inf)
        return values, is_over

    expand(every, roots)
    for simulation in range(1, simulations + 1):
        path, going, at = [], every, every
        parents, slots = np.empty((2, games), np.int64)
        while len(going):
            tried = visits[at]
            curiosity = priors[at] * np.sqrt(tried.sum(1, keepdims=True) + 1) / (tried + 1)
            slot = (means[at] + EXPLORATION * curiosity).argmax(1)
            path.append((going, at, slot))
            parents[going], slots[going], at = at, slot, children[at, slot]
            going, at = going[at >= 0], at[at >= 0]

        leaves, places = nodes[parents], simulation * games + every
        leaves.apply(actions[parents, slots])
        values, is_over = expand(places, leaves)
        children[parents, slots] = np.where(is_over, -1, places)
        for going, at, slot in reversed(path):
            values[going] *= -1
            visits[at, slot] += 1
            means[at, slot] += (values[going] - means[at, slot]) / visits[at, slot]

    visits, means = visits[:games], np.maximum(means[:games], -9)
    logits = np.log(priors[:games] + 1e-9) + 0.25 * (30 + visits.max(1, keepdims=True)) * means
    return actions[:games], logits + np.log1p(visits), (visits * means).sum(1) / simulations


@jax.jit
def learn(weights: Any, state: Any, seen: Any, logits: Any, returns: Any) -> Any:
    def loss(weights: Any) -> Any:
        policy, value = network(weights, *seen)
        target = jnp.where(seen[1] >= 0, jax.nn.softmax(logits), 0)
        return (4 * (value - returns) ** 2 - (target * policy).sum(1)).mean()

    updates, state = OPTIMIZER.update(jax.grad(loss)(weights), state, weights)
    return optax.apply_updates(weights, updates), state


def best(actions: Any, logits: Any) -> Any:
    return actions[np.arange(len(actions)), np.where(actions >= 0, logits, -np.inf).argmax(1)]


def train(game: str, rounds: int, seed: int) -> Any:
    env = VectorEnv(game, GAMES, rules=SETTINGS[game][0], seed=seed, random_plies=4, masks=False)
    env.reset()
    rng, weights = np.random.default_rng(seed), initial_weights(game, jax.random.key(seed))
    state, memory = OPTIMIZER.init(weights), deque[Any](maxlen=20 * HORIZON)
    for _ in range(rounds):
        steps = []
        for _ in range(HORIZON):
            roots = env.states()
            actions, logits, values = search(weights, roots, SIMULATIONS)
            _, rewards, terminated, truncated, _ = env.step(
                best(actions, logits + rng.gumbel(size=logits.shape))
            )
            steps.append((inputs(roots), logits, values, rewards, terminated | truncated))

        # A position's target blends its search's value with what followed.
        returns = -steps[-1][2]
        for seen, logits, values, rewards, has_ended in reversed(steps):
            returns = values + LAMBDA * (np.where(has_ended, rewards, -returns) - values)
            memory.append((seen, logits, returns.astype(np.float32)))
        for _ in range(4 * HORIZON):
            drawn = [memory[index] for index in rng.integers(len(memory), size=BATCH // GAMES)]
            weights, state = learn(
                weights, state, *jax.tree.map(lambda *it: np.concatenate(it), *drawn)
            )
    return weights


def score(weights: Any, game: str, games: int, simulations: int) -> float:
    """The points a game against `normal`, with both colours and half a point for a draw."""
    env = VectorEnv(
        game, games, rules=SETTINGS[game][0], seed=2**32, opponent="normal", random_plies=2
    )
    env.reset()
    results = np.full(games, np.nan)
    # Only the first game in each slot counts: quick games would otherwise count more often.
    while len(open_games := np.flatnonzero(np.isnan(results))):
        # A few sizes of batch, so that JAX compiles the network a few times.
        batch = np.resize(open_games, 2 ** int(np.ceil(np.log2(len(open_games)))))
        chosen = env.random_actions()
        chosen[batch] = best(*search(weights, env.states()[batch], simulations)[:2])
        _, rewards, terminated, truncated, _ = env.step(chosen)
        has_ended = (terminated | truncated) & np.isnan(results)
        results[has_ended] = rewards[has_ended]
    return float(results.mean() + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SETTINGS)
    parser.add_argument("--rounds", type=int, default=200, help="of 4,096 positions each")
    parser.add_argument("--games", type=int, default=256, help="against normal")
    parser.add_argument("--simulations", type=int, default=200, help="for each move in those")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    started = time.perf_counter()
    weights = train(given.game, given.rounds, given.seed)
    points = score(weights, given.game, given.games, given.simulations)
    print(f"{points:.1%} against normal, after {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
