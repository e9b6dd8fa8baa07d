"""Makes every source of random numbers repeat, so that the same work gets the same score."""

import functools
import os
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.random.bit_generator

_generator = random.Random()
_seed_generator = random.Random.seed
_draws = 0  # from the stand-in for the system's entropy, since the last `seed`
_CLOCK_UNITS = (1, 1e3, 1e6, 1e9)  # per second


def seed(number: int = 0) -> None:
    global _draws
    random.seed(number)
    np.random.seed(number)
    _draws = 0
    if generator := getattr(sys.modules.get("torch"), "default_generator", None):
        generator.manual_seed(number)


def saved_state() -> Callable[[], None]:
    """Gives what puts it back. A fork seeds `random` anew, and setting it up may take a draw."""
    state, draws = random.getstate(), _draws

    def restore() -> None:
        global _draws
        random.setstate(state)
        _draws = draws

    return restore


def next_bits(count: int) -> int:
    global _draws
    _draws += 1
    _seed_generator(_generator, _draws)
    return _generator.getrandbits(count)


def replace_system_entropy() -> None:
    """Never call this in a process that makes secrets: `secrets` and `uuid4` become predictable."""

    def urandom(size: int, flags: int = 0) -> bytes:
        return next_bits(8 * size).to_bytes(size)

    def seed_method(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed_generator(self, next_bits(128) if a is None or _is_the_time(a) else a, version)

    numpy.random.bit_generator.randbits = next_bits  # type: ignore[attr-defined]
    vars(os).update({name: urandom for name in ("urandom", "getrandom") if hasattr(os, name)})
    random.Random.seed = seed_method  # type: ignore[method-assign]
    vars(random).update(_urandom=urandom, seed=vars(random)["_inst"].seed)
    np.random.seed = _ignoring_the_time(np.random.seed)
    np.random.default_rng = _ignoring_the_time(np.random.default_rng)


def seed_torch(torch: Any) -> None:
    """It reads the system's entropy by itself: when it is imported, and in `torch.seed()`."""
    torch.default_generator.manual_seed(0)
    torch.seed = torch.random.seed = lambda: torch.manual_seed(next_bits(63)).initial_seed()


def _ignoring_the_time(function: Callable[..., Any]) -> Any:
    @functools.wraps(function)
    def wrapper(seed: Any = None) -> Any:
        return function(None if _is_the_time(seed) else seed)

    return wrapper


def _is_the_time(seed: object) -> bool:
    """Students write `random.seed(time.time())` where they mean any seed."""
    if not isinstance(seed, int | float) or not 1e9 < seed < 1e20:
        return False
    return any(0 <= time.time() - seed / unit < 60 for unit in _CLOCK_UNITS)
