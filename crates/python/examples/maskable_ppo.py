"""Trains with sb3-contrib's MaskablePPO against a random player. Needs: pip install sb3-contrib"""

import gymnasium
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy

import checkers_ugolki  # noqa: F401 (it registers the ids)

NAME = "checkers_ugolki/Checkers-v0"

model = MaskablePPO("MultiInputPolicy", gymnasium.make(NAME, shaping=3.0), n_steps=1024, seed=1)
model.learn(8192)
reward, _ = evaluate_policy(model, gymnasium.make(NAME), n_eval_episodes=100, warn=False)
print(f"{(reward + 1) / 2:.1%} against a random player")
