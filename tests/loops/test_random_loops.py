"""Random Loops give the bits of a plain Python interpreter, in every call that runs them."""

import functools
import itertools

import numpy as np
import pytest
from loops.plain_interpreter import Game, Line, random_game, until_landing

import pykine as pk

pytestmark = [
    pytest.mark.parametrize("arithmetic", ["float64", "float32", "fixed"]),
    pytest.mark.filterwarnings("ignore:.*(max_steps|fractional bits)"),
]
MOST = 60


def random_calls(random, game, count):
    calls = {
        "gravity": random.uniform(8, 30, count),
        "dt": random.choice([1 / 8, 0.07, 1 / 15], count),
    }
    if game.has("drag"):
        calls["linear_drag"] = random.choice([0, 0.5, 1.3, 20], count)
    if game.has("held"):
        calls["hold_frames"] = random.integers(0, 12, count)
    return calls


def one_of(calls, i):
    return {name: values[i].item() for name, values in calls.items()}


@functools.cache
def flown_in_python(arithmetic):
    random, cases = np.random.default_rng(14), []
    for _ in range(60):
        game, count = random_game(random, arithmetic), random.choice([1, 11])
        calls = random_calls(random, game, count)
        vx, vy = random.uniform(-9, 9, count), random.uniform(1, 12, count).round(1)
        height = random.choice([0, 0, 1.7, -0.6], count)
        paths = [
            until_landing(game.frames(0, height[i], vx[i], vy[i], **one_of(calls, i)), MOST)
            for i in range(count)
        ]
        cases.append((game, calls | {"velocity": (vx, vy), "height": height}, paths))
    return cases


def test_flights_and_their_paths(arithmetic, width):
    landed = 0
    for game, calls, paths in flown_in_python(arithmetic):
        flight = pk.flight(**calls, method=game.loop(), max_steps=MOST)
        found = pk.trajectory(**calls, method=game.loop(), max_steps=MOST)
        for i, rows in enumerate(paths):
            own = np.transpose([found.x[i], found.y[i], found.vx[i], found.vy[i]])
            if rows is None:
                assert flight.frames[i] == -1 and np.isnan(own).all(), game.loop()
                continue
            landed, frames, dt = landed + 1, len(rows) - 1, calls["dt"][i]
            assert own[: frames + 1].tobytes() == rows.tobytes(), game.loop()
            assert np.isnan(own[frames + 1 :]).all()
            assert (flight.frames[i], flight.time[i]) == (frames, frames * dt)
            assert (flight.range[i], flight.apex[i]) == (rows[-1, 0], rows[:, 1].max())
            assert flight.apex_time[i] == rows[:, 1].argmax() * dt
    assert landed > 150


def test_steps_feed_back_without_losing_a_bit(arithmetic):
    random = np.random.default_rng(15)
    for _ in range(40):
        game = random_game(random, arithmetic)
        loop, calls = game.loop(), random_calls(random, game, 3)
        calls["gravity"] *= [1, 1, -1]
        state = random.uniform(-9, 9, (4, 3))
        expected = [
            list(itertools.islice(game.frames(*state[:, i], **one_of(calls, i)), 1, 16))
            for i in range(3)
        ]
        for frame, rows in enumerate(np.transpose(expected, (1, 2, 0))):
            state = pk.step(*state, **calls, method=loop, frame=frame)
            np.testing.assert_array_equal(state, rows, str(loop))


def test_a_flight_ignores_those_that_had_its_lane_before(arithmetic, width):
    random = np.random.default_rng(16)
    for _ in range(12):
        game = random_game(random, arithmetic)
        calls = random_calls(random, game, 300) | {"height": random.uniform(-1, 3, 300)}
        calls |= {"speed": random.uniform(0, 15, 300), "angle": random.uniform(-1, 3, 300)}
        rules = {"method": game.loop(), "max_steps": MOST, "landing": "interpolate"}
        together = pk.flight(**calls, **rules).to_pandas()
        for i in range(0, 300, 23):
            alone = pk.flight(**one_of(calls, i), **rules).to_pandas()
            np.testing.assert_array_equal(together.iloc[i], alone.iloc[0])


def test_flights_that_share_their_constants_are_those_that_have_their_own(arithmetic, width):
    random, count = np.random.default_rng(18), 400
    for landing in ["frame", "interpolate"] * 6:
        game = random_game(random, arithmetic)
        calls = random_calls(random, game, count)
        shared = one_of(calls, 0) | {"method": game.loop(), "max_steps": MOST, "landing": landing}
        shared["height"] = random.choice([-1, 0, 0, 1e-46, 2, np.nan], count)
        shared["velocity"] = random.choice([-3, 0, 1e-46, 4, 9.5, np.nan], (2, count))
        if "hold_frames" in calls:
            shared["hold_frames"] = random.choice([0, 3, 20, np.nan], count)
        own = shared | {"dt": np.full(count, shared["dt"])}
        np.testing.assert_array_equal(pk.flight(**shared).to_pandas(), pk.flight(**own).to_pandas())


def test_the_longest_loop_allowed(arithmetic, width):
    deepest = Line("fall", {"scale": 2}, "vy < 0")
    for _ in range(8):
        deepest = Line("first", {}, "frame >= 0", (deepest,))
    busy = [Line("damp", {"vx": 0.99, "vy": 0.99}, f"frame == {n} and vy > 1") for n in range(89)]
    lines = (deepest, *busy, Line("fall", {}), Line("move", {}))
    game = Game(lines, 1, arithmetic, 16 if arithmetic == "fixed" else None)
    vy = np.linspace(3, 9, 17)
    flight = pk.flight(velocity=(2, vy), gravity=10, dt=0.1, method=game.loop())
    expected = [until_landing(game.frames(0, 0, 2, v, gravity=10, dt=0.1), MOST)[-1, 0] for v in vy]
    assert flight.range.tolist() == expected


def test_jump_speed_is_the_least_that_reaches(arithmetic):
    random, answered = np.random.default_rng(17), 0
    for _ in range(60):
        game = random_game(random, arithmetic)
        call = one_of(random_calls(random, game, 1), 0) | {"method": game.loop(), "max_steps": 300}
        apex = random.uniform(0.5, 4)
        least = pk.jump_speed(apex, **call)
        if np.isnan(least) or np.isnan(reached := pk.flight(velocity=(0, least), **call).apex):
            continue
        answered += 1
        assert reached >= apex
        if least > 0:
            unit = game.substeps / call["dt"] / 2 ** (game.frac_bits or 0)
            if game.frac_bits:
                below = least - unit
            else:  # both in one type, or NumPy 1 steps in float64
                below = np.nextafter(*np.array([least, 0], arithmetic))
            slower = pk.flight(velocity=(0, np.linspace(0, max(float(below), 0), 2000)), **call)
            assert not (slower.apex >= apex).any(), game.loop()
    assert answered > 30


@pytest.mark.parametrize("substeps", [1, 4])
def test_the_engines_shapes_have_the_bits_of_any_other_loop(arithmetic, substeps, width):
    """They have bursts of their own, which one flight alone does not use."""
    stages = Line("move", {}), Line("fall", {}), Line("drag", {"form": "exponential"})
    shapes = [*itertools.permutations(stages), (Line("fall", {}, "frame >= 1"), stages[0])]
    vy = np.linspace(3, 20, 17)
    for lines in shapes:
        game = Game(lines, substeps, arithmetic, 20 if arithmetic == "fixed" else None)
        call = {"gravity": 10, "dt": 0.1} | ({"linear_drag": 0.5} if game.has("drag") else {})
        flight = pk.flight(velocity=(2, vy), method=game.loop(), **call)
        paths = [until_landing(game.frames(0, 0, 2, v, **call), MOST) for v in vy]
        assert flight.range.tolist() == [rows[-1, 0] for rows in paths]
        assert flight.apex.tolist() == [rows[:, 1].max() for rows in paths]
