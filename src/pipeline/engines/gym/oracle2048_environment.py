"""Gives every version of the Gym interface one form."""

from __future__ import annotations

import math
import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from oracle2048_arrays import arrays, numbers
from oracle2048_finding import Refusal, find, required

DIRECTIONS = ("left", "right", "up", "down")

# Enough draws from a space of four actions to miss one less often than once in 10^24.
SAMPLES = 200

# Where a vector environment that begins anew by itself leaves an episode's last observation.
LAST_OBSERVATIONS = ("final_obs", "final_observation", "terminal_observation")


class ReturnedNothing(Exception):
    """The method that is its argument has given no observation."""


class Step(NamedTuple):
    observation: Any
    reward: float | None
    terminated: bool
    truncated: bool


class Scalar(int):
    """A number that answers as NumPy's and PyTorch's do."""

    def item(self) -> int:
        return int(self)


def own_actions(space: Any) -> list[Any]:
    """Each action that a space gives, in order and of the very type in which it gives it."""
    try:
        drawn = {numbers(action): action for action in (space.sample() for _ in range(SAMPLES))}
    except Exception:
        return []
    return [drawn[key] for key in sorted(drawn)]


def highs(space: Any, key: str = "") -> Iterator[tuple[str, float]]:
    """The upper bound of each array in an observation, under the key that `arrays` gives it."""
    parts = getattr(space, "spaces", ())
    for name, part in parts.items() if isinstance(parts, Mapping) else enumerate(parts):
        yield from highs(part, f"{key}/{name}")
    bounds = numbers(getattr(space, "high", None))
    if bounds:
        yield key, max(bounds)


class Environment:
    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.actions: list[Any] = []
        # Gymnasium's wrappers always pass these, so they need no defaults.
        self.defaults = dict.fromkeys({"seed", "options"}.intersection(required(inner.reset)))
        self.highs = dict(highs(self.space("observation_space")))

    def space(self, name: str) -> Any:
        return getattr(self.inner, name, None)

    def choose_actions(self) -> None:
        """Takes the first form of the four actions that is seen to have an effect."""
        space = self.space("action_space")
        counts = numbers(getattr(space, "n", None)) or numbers(getattr(space, "nvec", None))
        if counts and math.prod(counts) != 4:
            raise Refusal({"actions": int(math.prod(counts))})
        own = own_actions(space)
        first = int((*numbers(getattr(space, "start", None)), 0)[0])
        plain = range(first, first + 4)
        forms = [own] if len(own) == 4 else []
        forms += [[Scalar(it) for it in plain], list(plain), [[it] for it in plain]]
        for self.actions in forms:
            if any(map(self.has_effect, range(4))):
                return
        if len(own) > 4:
            raise Refusal({"action_space": str(space)})
        self.actions = forms[0]

    def has_effect(self, action: int) -> bool:
        """On a few new games, since an action may be illegal in one."""
        for _ in range(4):
            before = dict(arrays(self.reset()))
            with suppress(Exception):
                if dict(arrays(self.step(action).observation)) != before:
                    return True
        return False

    def seed(self, seed: int) -> None:
        """Both ways, since a `reset` that takes any argument may ignore this one."""
        for layer in (self.inner, getattr(self.inner, "unwrapped", self.inner)):
            with suppress(Exception):
                layer.seed(seed)
        with suppress(TypeError):
            self.inner.reset(**{**self.defaults, "seed": seed})

    def reset(self) -> Any:
        result = self.inner.reset(**self.defaults)
        is_pair = isinstance(result, tuple) and len(result) == 2
        observation = result[0] if is_pair and self.is_info(result[1]) else result
        if observation is None:
            raise ReturnedNothing("reset")
        return observation

    def is_info(self, value: Any) -> bool:
        return value is None or isinstance(value, dict)

    def results(self, action: Any) -> list[Any]:
        """All that `step` returns."""
        results = self.inner.step(action)
        if results is None:
            raise ReturnedNothing("step")
        if not isinstance(results, (tuple, list)) or not 3 <= len(results) <= 5:
            raise Refusal("results")
        return list(results)

    def step(self, action: int) -> Step:
        observation, reward, done, *rest = self.results(self.actions[action])
        is_done, rewards = any(numbers(done)), numbers(reward)
        if len(rest) == 2:
            terminated, truncated = is_done, any(numbers(rest[0]))
        else:
            truncated = any(isinstance(it, dict) and it.get("TimeLimit.truncated") for it in rest)
            terminated = is_done and not truncated
        if observation is None and not terminated and not truncated:
            raise ReturnedNothing("step")
        is_number = len(rewards) == 1 and math.isfinite(rewards[0])
        return Step(observation, rewards[0] if is_number else None, terminated, truncated)

    def names(self) -> list[str] | None:
        """What it calls its four actions, if it says."""
        inner = getattr(self.inner, "unwrapped", self.inner)
        with suppress(Exception):
            names = [str(name) for name in inner.get_action_meanings()]
            return names if len(names) == 4 else None
        named = {numbers(getattr(inner, name.upper(), None)): name for name in DIRECTIONS}
        names = [named[key] for key in map(numbers, self.actions) if key in named]
        return names if len(names) == 4 else None


def first_copy(batch: Any) -> Any:
    if isinstance(batch, dict):
        return {name: first_copy(part) for name, part in batch.items()}
    return tuple(map(first_copy, batch)) if isinstance(batch, tuple) else batch[0]


class Vector(Environment):
    """Several copies that step together. Each gets the same action, and the first is watched."""

    has_stepped = False

    def space(self, name: str) -> Any:
        return getattr(self.inner, f"single_{name}", super().space(name))

    def is_info(self, value: Any) -> bool:
        is_list = isinstance(value, list) and all(isinstance(it, dict) for it in value)
        return is_list or super().is_info(value)

    def reset(self) -> Any:
        return first_copy(super().reset())

    def results(self, action: Any) -> list[Any]:
        copies, numpy = self.inner.num_envs, sys.modules.get("numpy")
        actions = [action] * copies
        try:
            batches = super().results(numpy.array(actions) if numpy else actions)
        except (Refusal, ReturnedNothing):
            raise
        except Exception as error:
            if copies > 1 and self.has_stepped:
                raise Refusal({"some_copy": repr(error)}) from None
            raise
        self.has_stepped = True
        observations, rewards, *flags, infos = batches
        observation = first_copy(observations)
        info = infos[0] if isinstance(infos, (list, tuple)) else {}
        for key in LAST_OBSERVATIONS:
            last = infos[key][0] if isinstance(infos, dict) and key in infos else info.get(key)
            observation = observation if last is None else last
        self.restart_others([any(flag[nth] for flag in flags) for nth in range(copies)])
        return [observation, rewards[0], *(flag[0] for flag in flags), info]

    def restart_others(self, has_ended: list[bool]) -> None:
        """Where a copy does not begin anew by itself, it takes no step until it is told to."""
        mode = getattr(self.inner, "metadata", {}).get("autoreset_mode")
        if getattr(mode, "value", mode) == "Disabled" and any(has_ended) and not has_ended[0]:
            self.inner.reset(options={"reset_mask": sys.modules["numpy"].array(has_ended)})


def seed_globally(seed: int) -> None:
    random.seed(seed)
    with suppress(ImportError):
        __import__("numpy").random.seed(seed)


def start(target: str, seed: int) -> Environment:
    """Seeds before anything of the user's is imported, since that may draw numbers too."""
    seed_globally(seed)
    inner = find(target)
    is_batched = any(hasattr(inner, name) for name in ("single_action_space", "step_async"))
    environment = Vector(inner) if is_batched and hasattr(inner, "num_envs") else Environment(inner)
    environment.seed(seed)
    environment.choose_actions()
    return environment
