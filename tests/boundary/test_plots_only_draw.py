"""Results own what their plots need, and plot code only draws it."""

import ast
import pickle
import traceback
import tracemalloc
import weakref
from pathlib import Path

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from boundary.drawings import PLOTTED, new_axes, points, result_of, words
from boundary.entry_points import lead

import pykine as pk
from pykine._boundary.kernel import Kernel

PACKAGE = Path(pk.__file__).parent
SOURCES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
}
HELPERS = (
    "pykine._boundary.containers",
    "pykine._boundary.options",
    "pykine._boundary.unit_names",
    "pykine._methods",
)
KINDS = {
    "array": lambda array: array,
    "masked": lambda array: np.ma.masked_array(array, copy=False),
    "pandas": lambda array: pd.Series(array, copy=False),
    "xarray": xr.DataArray,
}


def imports(nodes):
    """Yield the full name of all that is imported when the code runs."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            yield from imports(ast.iter_child_nodes(node))


def is_plot_code(name):
    return any(
        part.lstrip("_").startswith("plot") for part in name.split(".")[:3] if part.islower()
    )


PLOT_MODULES = [name for name in SOURCES if is_plot_code(name)]


def test_only_plot_code_and_widgets_use_matplotlib():
    for name, tree in SOURCES.items():
        if any(each.startswith(("matplotlib", "pykine._plot.style")) for each in imports([tree])):
            assert is_plot_code(name) or name.startswith("pykine.widgets"), name


@pytest.mark.parametrize("name", PLOT_MODULES)
def test_plot_code_imports_no_feature_and_reads_nothing_private(name):
    tree, package = SOURCES[name], name.rpartition(".")[0]
    for each in imports([tree]):
        is_neighbour = is_plot_code(each) and each.startswith((package, "pykine._plot."))
        assert is_neighbour or each.startswith(HELPERS) or not each.startswith("pykine"), each
    attributes = [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    assert [a for a in attributes if a.startswith("_") and not a.startswith("__")] == []


def test_each_feature_holds_its_own_plots():
    shared = {name for name in PLOT_MODULES if name.startswith("pykine._plot.")}
    helpers = ("__init__", "animation", "sampling", "scale", "style")
    assert shared == {f"pykine._plot.{name}" for name in helpers}


@pytest.mark.parametrize("call", PLOTTED, ids=repr)
def test_plot_code_never_calls_the_engine(call, monkeypatch):
    run = Kernel.__call__

    def watched(*arguments, **options):
        callers = [frame.f_globals["__name__"] for frame, _ in traceback.walk_stack(None)]
        assert not set(callers) & set(PLOT_MODULES)
        return run(*arguments, **options)

    monkeypatch.setattr(Kernel, "__call__", watched)
    name, values = lead(call)
    for result in (result_of(call), result_of(call, **{name: values})):
        assert len(points(result.plot(new_axes())))
    if hasattr(result, "animate"):
        result_of(call).animate(new_axes())


def assert_same_plot(result, expected):
    found, expected = result.plot(new_axes()), expected.plot(new_axes())
    assert words(found) == words(expected)
    np.testing.assert_array_equal(points(found), points(expected))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("call", PLOTTED, ids=repr)
def test_changing_an_argument_afterwards_changes_no_plot(call, kind):
    name, values = lead(call)
    expected = result_of(call, **{name: values.copy()})
    result = result_of(call, **{name: KINDS[kind](values)})
    values /= 2
    assert_same_plot(result, expected)


@pytest.mark.parametrize("call", PLOTTED, ids=repr)
def test_nor_does_changing_a_single_value_or_one_beside_a_lazy_array(call):
    arrays = {name: np.array(value, float) for name, value in call.numbers.items()}
    name, values = lead(call)
    single = result_of(call, **{name: xr.DataArray(array) for name, array in arrays.items()})
    other = list(arrays)[1]
    lazy = result_of(call, **{name: values, other: da.full((), arrays[other].item())})
    expected = result_of(call, **{name: values.copy()})
    for array in (values, *arrays.values()):
        array /= 2
    assert_same_plot(single, result_of(call))
    assert_same_plot(lazy, expected)


@pytest.mark.parametrize("call", PLOTTED, ids=repr)
def test_a_result_whose_chunks_are_of_unknown_size_can_be_plotted(call):
    name, (high, low) = lead(call)
    values = np.linspace(low, high, 51)
    lazy = da.from_array(values, chunks=30)
    assert_same_plot(result_of(call, **{name: lazy[lazy > 0]}), result_of(call, **{name: values}))


SWEEPS = {
    "window": lambda speeds: pk.hurdles.window(speeds, 5),
    "race": lambda speeds: pk.hurdles.race(
        pk.hurdles.Course(9, [6], 0.3), max_speed=speeds, dt=0.1
    ),
    "plan": lambda speeds: pk.hurdles.plan(
        pk.hurdles.Course(9, [6], 0.3), max_speed=speeds, dt=0.1
    ),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", SWEEPS)
def test_a_large_sweep_keeps_its_axis_and_not_the_callers_array(name, kind):
    speeds = np.linspace(9, 8, 5000)
    result, watcher = SWEEPS[name](KINDS[kind](speeds)), weakref.ref(speeds)
    speeds /= 2
    ax = pickle.loads(pickle.dumps(result)).plot(new_axes())
    assert ax.get_xlabel().endswith("speed (m/s)")
    assert ax.dataLim.intervalx.tolist() == [8, 9]
    if kind == "array":  # the other libraries hold cycles of their own
        del speeds
        assert watcher() is None


def test_a_large_grid_keeps_its_axes_at_no_cost_in_memory():
    speeds, jumps = np.meshgrid(np.linspace(4, 10, 1200), np.linspace(4, 7, 800))
    tracemalloc.start()
    window = pk.hurdles.window(speeds, jumps)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - 5 * window.width.nbytes < 1_000_000
    expected = pk.hurdles.window(speeds[0].copy(), jumps[:, :1].copy())
    speeds /= 2
    assert_same_plot(window, expected)


def test_an_axis_is_found_as_the_call_paired_it():
    jumps = pd.Series([5.0, 6.0], pd.Index([0, 1], name="jump"))
    ax = pk.hurdles.window(xr.DataArray([8, 9], dims="run"), jumps).plot(new_axes())
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("speed (m/s)", "jump speed (m/s)")
    speeds = pd.DataFrame([[8, 9], [8, 9]], columns=["a", "b"])
    jumps = pd.DataFrame([[5, 5], [6, 6]], columns=["b", "a"])
    assert_same_plot(pk.hurdles.window(speeds, jumps), pk.hurdles.window([8, 9], [[5], [6]]))
