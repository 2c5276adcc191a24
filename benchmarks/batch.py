"""The seeded batch of flights that the benchmarks share."""

import numpy as np

GRAVITY = 9.81


def flights(count: int) -> dict[str, np.ndarray]:
    """Return keyword arguments for `pykine.flight`, in the order that the peers take them."""
    random = np.random.default_rng(2026)
    return {
        "speed": random.uniform(5, 60, count),
        "angle": np.radians(random.uniform(5, 85, count)),
        "height": random.uniform(0, 2, count),
        "quadratic_drag": 10 ** random.uniform(-3, -1, count),
        "wind": random.uniform(-5, 5, count),
    }


def first(batch: dict[str, np.ndarray], count: int) -> dict[str, np.ndarray]:
    return {name: values[:count] for name, values in batch.items()}
