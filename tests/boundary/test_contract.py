"""What every element-wise call promises, whichever it is."""

import dataclasses
import pickle
import re

import numpy as np
import pytest
from boundary.entry_points import CALLS, lead, same

import pykine as pk

pytestmark = pytest.mark.parametrize("call", CALLS, ids=repr)
BLANK = {"f": np.nan, "i": -1, "b": False}


def test_scalars_in_scalars_out_and_0d_counts_as_scalar(call):
    scalar = call()
    for value in scalar.values():
        assert type(value) in (float, int, bool) or value.ndim == 1  # a time axis
    same(call(**{name: np.array(value) for name, value in call.numbers.items()}), scalar)


def test_nan_in_gives_nan_out_for_that_element_alone(call):
    scalar = call()
    for name, value in call.numbers.items():
        for field, pair in call(**{name: [value, np.nan]}).items():
            if field in ("t", "frac_bits") and "length" in call.numbers:
                continue  # a swing's clock and format merely echo the arguments
            if (call.name, name, field) == ("rhythm", name, "flight_length"):
                continue  # which depends on few of them
            np.testing.assert_array_equal(pair[0], scalar[field], f"{name}, {field}")
            np.testing.assert_array_equal(pair[1], BLANK[pair.dtype.kind], f"{name}, {field}")


def test_empty_input_gives_empty_output(call):
    for name in call.numbers:
        assert {value.shape[:2] for value in call(**{name: np.empty((0, 3))}).values()} == {(0, 3)}


def test_dtype_and_layout_change_nothing(call):
    for name, value in call.numbers.items():
        plain = np.full(3, value, float)
        unaligned = np.zeros(25, np.uint8)[1:].view(float)
        unaligned[:] = value
        forms = [
            plain.astype(np.float32),
            plain.astype(">f8"),
            plain.astype(np.longdouble),
            plain.astype(object),
            np.repeat(plain, 2)[::-2],
            np.broadcast_to(float(value), 3),
            unaligned,
            tuple(plain),
            *([plain.astype(np.int64), plain.astype(np.uint8)] if isinstance(value, int) else []),
        ]
        expected = call(**{name: plain})
        for form in forms:
            same(call(**{name: form}), expected)


def test_arguments_broadcast_and_an_element_ignores_its_neighbours(call):
    name, values = lead(call)
    grid = {other: np.full((3, 1), value) for other, value in call.numbers.items()}
    together = call(**grid | {name: values if len(grid) > 1 else np.tile(values, (3, 1))})
    for column, value in enumerate(values):
        for field, alone in call(**{name: value}).items():
            found = together[field][2, column]
            np.testing.assert_array_equal(found[: len(alone)] if np.ndim(alone) else found, alone)


@pytest.mark.parametrize("bad", [np.inf, -np.inf, 1j, "1", {}, True])
def test_a_meaningless_argument_is_named(call, bad):
    for name in call.numbers:
        with pytest.raises((TypeError, ValueError), match=rf"^{name} must be .*not"):
            call(**{name: bad})


def test_an_error_gives_the_value_and_its_index(call):
    for name, value in call.numbers.items():
        with pytest.raises(ValueError, match=re.escape("not inf at index (1, 0)")):
            call(**{name: [[value], [np.inf]]})


def test_an_oversized_request_is_refused_at_the_stated_limit(call):
    name, values = lead(call)
    with pytest.raises(ValueError, match=r"limit of 4 GiB.*set_output_limit"):
        call(**{name: np.broadcast_to(values[0], (10**6, 10**6))})


def test_results_are_frozen_and_pickle_print_and_tabulate(call):
    name, values = lead(call)
    for value in (values[0], values, values[:0], np.tile(values, (8, 1))):
        result = call.function(**call.numbers | call.options | {name: value})
        if not dataclasses.is_dataclass(result):
            same({0: pickle.loads(pickle.dumps(result))}, {0: result})
            continue
        assert pickle.loads(pickle.dumps(result)) == result
        assert repr(result).startswith(type(result).__name__)
        assert len(repr(result)) < 5000
        assert result._repr_html_().startswith("<table>")
        assert (len(result.to_pandas()) > 0) == (np.size(value) > 0)
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, dataclasses.fields(result)[0].name, 0)


def test_workers_change_nothing(call):
    name, values = lead(call)
    batch = {name: np.linspace(*values, 4 if "stepper" in call.options else 301)}
    with pk.set_workers(1):
        alone = call(**batch)
    same(call(**batch), alone)
