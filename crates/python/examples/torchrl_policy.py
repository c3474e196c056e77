"""Trains a policy gradient on TorchRL's GymWrapper. Needs: pip install torchrl"""

import gymnasium
import torch
from tensordict import TensorDict
from torchrl.envs import GymWrapper

import checkers_ugolki  # noqa: F401 (it registers the ids)

torch.manual_seed(1)
games = gymnasium.make_vec(
    "checkers_ugolki/Checkers-v0", 128, shaping=3.0, autoreset_mode="disabled"
)
env = GymWrapper(games, categorical_action_encoding=True)
env.set_seed(1)
network = torch.nn.Sequential(
    torch.nn.Linear(256, 128), torch.nn.ReLU(), torch.nn.Linear(128, 1426)
)
optimizer = torch.optim.Adam(network.parameters(), 3e-3)


def chances(data: TensorDict) -> torch.distributions.Categorical:
    logits = network(data["observation"][..., :4, :, :].flatten(-3).float())
    return torch.distributions.Categorical(
        logits=logits.masked_fill(data["action_mask"] == 0, -1e9)
    )


def act(data: TensorDict) -> TensorDict:
    return data.set("action", chances(data).sample())


wins = []
for _ in range(40):
    with torch.no_grad():
        data = env.rollout(32, act, break_when_any_done=False)
    rewards = data["next", "reward"].squeeze(-1)
    optimizer.zero_grad()
    (-chances(data).log_prob(data["action"]) * (rewards - rewards.mean(0))).mean().backward()
    optimizer.step()
    wins.append(rewards.sum(1).mean().item())
print(f"{sum(wins[:3]) / 3:+.2f} at first, and {sum(wins[-3:]) / 3:+.2f} at last, in 32 steps")
