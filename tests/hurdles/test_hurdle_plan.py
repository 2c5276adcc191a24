"""A plan is safe for any mix of its frames, and no search finds more slack."""

import itertools

import numpy as np
import pytest
from hurdles.hurdle_reference import hits, jump_frames, run_race

import pykine as pk
from pykine import hurdles

each_rule = pytest.mark.parametrize(
    ("method", "collision"), list(itertools.product(pk.METHODS, ["swept", "frame"]))
)


def random_races(count, seed):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        positions = np.cumsum(rng.uniform(4, 8, 3))
        course = hurdles.Course(
            positions[-1] + rng.choice([0.11, 3]), positions, rng.uniform(0.5, 1)
        )
        speed, acceleration, dt, hardest = rng.uniform((5, 4, 0.03, 4.5), (10, 12, 0.06, 7))
        yield course, {"max_speed": speed, "acceleration": acceleration, "dt": dt}, hardest


def slack_by_brute_force(course, numbers, hardest, method, collision):
    """Try every frame with a fine grid of jump speeds. Return the slack, and the hurdles passed."""
    sprint = run_race(hurdles.Course(course.length, [], 1), **numbers)
    x = [state[0] for state in sprint.states]
    options = [[] for _ in course.positions]  # per hurdle: (take-off frames, duration)
    for speed in np.linspace(3, hardest, 60):
        y = [point[1] for point in jump_frames(0, speed, numbers["dt"], method)]
        for centre, found in zip(course.positions, options, strict=True):
            near = [n for n in range(len(x) - 1) if x[n + 1] > centre - 1 and x[n] < centre + 1]

            def point(n, takeoff, y=y):
                return x[n], y[n - takeoff] if 0 <= n - takeoff < len(y) else 0

            box = centre, 0.35, course.hurdle_height, collision
            frames = {
                f
                for f in range(max(near[0] - len(y), 0), near[-1])
                if not any(hits(point(n, f), point(n + 1, f), *box) for n in near)
            }
            found.append((frames, len(y) - 1))

    def passed(slack):
        ready = 0
        for count, found in enumerate(options):
            landings = [
                f + slack - 1 + duration
                for frames, duration in found
                for f in frames
                if f >= ready and frames.issuperset(range(f, f + slack))
            ]
            if not landings:
                return count
            ready = min(landings)
        return len(options)

    return next(s for s in itertools.count() if passed(s + 1) < len(options)), passed(1)


@each_rule
def test_any_mix_of_frames_finishes(method, collision):
    rng, rules, planned = np.random.default_rng(0), {"method": method, "collision": collision}, 0
    for course, numbers, hardest in random_races(12, seed=1):
        plan = hurdles.plan(course, max_jump_speed=hardest, **numbers, **rules)
        if plan.slack == 0:
            race = run_race(course, plan.jumps, **numbers, **rules)
            assert len(race.jumps) == plan.blocked_index
            assert race.finished or race.hit_index >= plan.blocked_index  # a jump may span two
            continue
        planned += 1
        assert plan.blocked_index == -1
        assert (plan.last - plan.first + 1 == plan.slack).all()
        assert (plan.jump_speed <= hardest).all()
        extremes = itertools.product(*zip(plan.first, plan.last, strict=True))
        for frames in [*extremes, *rng.integers(plan.first, plan.last + 1, (3, 3))]:
            jumps = tuple(zip(frames, plan.jump_speed, strict=True))
            race = run_race(course, jumps, **numbers, **rules)
            assert race.finished
            assert race.jumps == jumps
    assert planned >= 6


@each_rule
def test_brute_force_finds_no_more_slack(method, collision):
    seed = list(pk.METHODS).index(method)
    for course, numbers, hardest in random_races(3, seed):
        rules = {"method": method, "collision": collision}
        plan = hurdles.plan(course, max_jump_speed=hardest, **numbers, **rules)
        slack, passed = slack_by_brute_force(course, numbers, hardest, **rules)
        assert slack <= plan.slack <= slack + 1  # the grid may step over the best jump
        assert passed <= len(plan.jumps)


def test_all_1024_mixes_on_the_110m_course():
    plan = hurdles.plan(max_speed=9)
    for frames in itertools.product(*zip(plan.first.tolist(), plan.last.tolist(), strict=True)):
        jumps = zip(frames, plan.jump_speed.round(4).tolist(), strict=True)
        assert hurdles.race(policy=jumps, max_speed=9).finished


def test_one_hurdles_slack_is_its_whole_zone():
    course = hurdles.Course(40, [20], 1.067)
    zone, plan = hurdles.LiveRace(course).takeoff_zone(6), hurdles.plan(course)
    assert (plan.first[0], plan.last[0]) == (zone.first, zone.last)


def test_a_harder_limit_never_costs_slack():
    plans = hurdles.plan(max_jump_speed=[0, 4, *np.linspace(4.6, 9, 40), 1e50])
    assert (np.diff(plans.slack) >= 0).all()
    assert plans.blocked_index[:2].tolist() == [0, 0]
    assert plans.first.shape == (43, 10)
    assert plans.to_pandas().shape == (430, 5)
