"""The public names and signatures are a promise: a program written against them keeps working.

`python tests/test_public_api.py > tests/public_api.txt` records additions. A line that would go or
change is a break, unless it only gains a keyword or a field with a default.
"""

import dataclasses
import inspect
from pathlib import Path

import pytest

import pykine as pk

MODULES = (pk, pk.convergence, pk.hurdles, pk.longjump, pk.pendulum, pk.testing, pk.widgets)
PUBLIC = {
    f"{module.__name__}.{name}": value
    for module in MODULES
    for name in module.__all__
    if not inspect.ismodule(value := getattr(module, name))
}


def signature(function):
    """Without annotations, which may be reworded, and private fields, which may go."""
    parameters = [
        p.replace(annotation=p.empty, default=_brief(p.default))
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_") and p.name != "self"
    ]
    return str(inspect.Signature(parameters))


def _brief(default):
    return ... if dataclasses.is_dataclass(default) else default


def members(kind):
    """Yield the public methods and properties that pykine gives a class."""
    for name in dir(kind):
        member = inspect.getattr_static(kind, name)
        owner = next(base for base in kind.__mro__ if name in vars(base))
        is_code = (
            inspect.isfunction(member)
            or inspect.isdatadescriptor(member)
            or hasattr(member, "func")
        )
        if is_code and not name.startswith("_") and owner.__module__.startswith("pykine"):
            yield name, member


def describe():
    for name, value in PUBLIC.items():
        if hasattr(value, "keys") and not inspect.isclass(value):
            yield f"{name}: {', '.join(value)}"
        elif inspect.isclass(value) and issubclass(value, Warning):
            yield f"{name}: {value.__base__.__name__}"
        else:
            yield name + signature(value)
        for member_name, member in members(value) if inspect.isclass(value) else ():
            yield f"{name}.{member_name}{signature(member) if inspect.isfunction(member) else ''}"


def test_the_api_is_as_recorded():
    recorded = Path(__file__).with_name("public_api.txt").read_text("utf-8").splitlines()
    assert list(describe()) == recorded


@pytest.mark.parametrize("name", [name for name, value in PUBLIC.items() if callable(value)])
def test_every_public_name_is_documented_with_an_example(name):
    value = PUBLIC[name]
    assert "Examples\n" in value.__doc__
    assert ">>> " in value.__doc__
    if inspect.isclass(value):
        assert [n for n, member in members(value) if not member.__doc__] == []
    else:
        parameters = inspect.signature(value).parameters
        assert [parameter for parameter in parameters if parameter not in value.__doc__] == []


if __name__ == "__main__":
    print(*describe(), sep="\n")
