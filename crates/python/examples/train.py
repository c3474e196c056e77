"""Trains a checkers agent with JAX until it scores 90% against a random player.

It is an actor-critic with one hidden layer. Needs: pip install jax optax
"""

import argparse
import time
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from checkers_ugolki import VectorEnv, layout

GAMES, HORIZON, HIDDEN = 128, 8, 128
DISCOUNT, LAMBDA, ENTROPY = 0.97, 0.8, 0.005
OPTIMIZER = optax.adam(2e-3)
LAYOUT = layout("checkers")
INPUTS = 4 * 64  # The planes of the pieces.


def initial_weights(key: Any) -> Any:
    return {
        "hidden": jax.random.normal(key, (INPUTS, HIDDEN)) / 5,
        "policy": jnp.zeros((HIDDEN, LAYOUT.actions)),
        "value": jnp.zeros(HIDDEN),
    }


@jax.jit
def network(weights: Any, seen: Any) -> tuple[Any, Any]:
    """The log-probability of each action, and the value of the position."""
    pieces = seen["observation"][:, :4].reshape(-1, INPUTS).astype(jnp.float32)
    hidden = jax.nn.relu(pieces @ weights["hidden"])
    logits = jnp.where(seen["action_mask"], hidden @ weights["policy"], -1e9)
    return jax.nn.log_softmax(logits), hidden @ weights["value"]


@jax.jit
def learn(weights: Any, state: Any, seen: Any, actions: Any, gains: Any, returns: Any) -> Any:
    def loss(weights: Any) -> Any:
        policy, value = network(weights, seen)
        chosen = jnp.take_along_axis(policy, actions[:, None], axis=1)[:, 0]
        entropy = -(jnp.exp(policy) * policy).sum(axis=1)
        return (-chosen * gains + 0.5 * (value - returns) ** 2 - ENTROPY * entropy).mean()

    updates, state = OPTIMIZER.update(jax.grad(loss)(weights), state)
    return optax.apply_updates(weights, updates), state


def score(weights: Any, games: int, seed: int) -> float:
    """The points a game, with half for a draw, when the agent plays its likeliest action."""
    env = VectorEnv("checkers", games, seed=seed, opponent="random")
    seen, _ = env.reset()
    results = np.full(games, np.nan)
    # Only the first game in each slot counts: quick games would otherwise count more often.
    while np.isnan(results).any():
        actions = env.choose(network(weights, seen)[0], temperature=0)
        seen, rewards, terminated, truncated, _ = env.step(actions)
        has_ended = (terminated | truncated) & np.isnan(results)
        results[has_ended] = rewards[has_ended]
    return float(results.mean() + 1) / 2


def train(seed: int, most_updates: int) -> Any:
    env = VectorEnv("checkers", GAMES, seed=seed, opponent="random", shaping=3.0)
    weights = initial_weights(jax.random.key(seed))
    state = OPTIMIZER.init(weights)
    seen, _ = env.reset()
    for update in range(1, most_updates + 1):
        rollout = []
        for _ in range(HORIZON):
            policy, values = map(np.asarray, network(weights, seen))
            actions = env.choose(policy)
            after, rewards, terminated, truncated, _ = env.step(actions)
            rollout.append((seen, actions, values, rewards, terminated | truncated))
            seen = after

        # Generalised advantage estimation, from the last step back.
        next_values = np.asarray(network(weights, seen)[1])
        gains, batch = np.zeros(GAMES), []
        for before, actions, values, rewards, has_ended in reversed(rollout):
            onward = DISCOUNT * ~has_ended * (next_values + LAMBDA * gains)
            gains, next_values = rewards + onward - values, values
            batch.append((before, actions, gains, gains + values))
        joined = jax.tree.map(lambda *steps: np.concatenate(steps), *batch)
        weights, state = learn(weights, state, *joined)

        if update % 100 == 0:
            points = score(weights, 512, seed=seed + update)
            print(f"{update * HORIZON * GAMES:>9,} steps: {points:.1%}", flush=True)
            if points >= 0.93:  # With a margin for the noise of 512 games.
                break
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--updates", type=int, default=5000, help="the most to make")
    arguments = parser.parse_args()
    started = time.perf_counter()
    points = score(train(arguments.seed, arguments.updates), 4096, seed=2**32 + arguments.seed)
    print(f"{points:.1%} in 4,096 new games, after {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
