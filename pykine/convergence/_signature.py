"""Reads a signature such as ``"f(y, t), t0, t_end, y0, steps -> t, y"``. Nothing is evaluated."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from pykine._boundary.messages import brief

#: A word, or a bracketed group of words such as ``(t0, t_end)``.
Item: TypeAlias = "str | tuple[Item, ...]"

_FORCES = {"f": ("t", "y"), "acceleration": ("t", "x", "v")}
_STARTS = {"y0": "y", "x0": "x", "v0": "v", "t0": "t"}  # the two spellings mean the same
_GRID = ("t_end", "steps", "points", "times")
_INPUTS = ("t", "y", "x", "v", "dt", *_STARTS, *_GRID)
_OUTPUTS = ("t", "times", "y", "x", "v", "_")
_LONGEST = 300
_EXAMPLE = 'An example is "f(y, t), t0, t_end, y0, steps -> t, y".'


class Signature(NamedTuple):
    """The force stands among the arguments as the word ``"force"``."""

    text: str
    arguments: tuple[Item, ...]
    keywords: tuple[tuple[str, Item], ...]
    results: tuple[Item, ...]
    force: str  # "f", "acceleration", or "" if the function has its force built in
    force_takes: tuple[str, ...]

    @property
    def given(self) -> list[str]:
        return list(_words((*self.arguments, *(item for _, item in self.keywords))))

    @property
    def returned(self) -> list[str]:
        return list(_words(self.results))

    @property
    def is_solver(self) -> bool:
        return bool(set(self.given) & set(_GRID))

    def bind(self, values: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        def fill(item: Item) -> Any:
            return values[item] if isinstance(item, str) else tuple(map(fill, item))

        return list(map(fill, self.arguments)), {name: fill(item) for name, item in self.keywords}


def _words(items: tuple[Item, ...]) -> Iterator[str]:
    for item in items:
        yield from (item,) if isinstance(item, str) else _words(item)


def _word(node: ast.expr, allowed: tuple[str, ...], where: str) -> str:
    if isinstance(node, ast.Name) and node.id in allowed:
        return _STARTS.get(node.id, node.id)
    words = ("f(t, y)", "acceleration(t, x, v)") * (allowed is _INPUTS) + allowed
    raise ValueError(f"{ast.unparse(node)!r} means nothing {where}. Use {', '.join(words)}.")


def _item(node: ast.expr, allowed: tuple[str, ...], where: str, forces: list[ast.Call]) -> Item:
    if isinstance(node, ast.Tuple | ast.List):
        return tuple(_item(part, allowed, where, forces) for part in node.elts)
    if allowed is _INPUTS and isinstance(node, ast.Call) and _is_force(node):
        forces.append(node)
        return "force"
    return _word(node, allowed, where)


def _is_force(call: ast.Call) -> bool:
    return not call.keywords and ast.unparse(call.func) in _FORCES


def _call(text: str) -> ast.Call:
    try:
        call = ast.parse(f"g({text})", mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        call = None
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        raise ValueError(f"{text.strip()!r} is not a list of words between commas.")
    return call


def _read(text: str) -> Signature:
    if text.count("->") != 1:
        raise ValueError("It needs one arrow, ->, between the arguments and the results.")
    before, after = map(_call, text.split("->"))
    if misplaced := after.keywords + [each for each in before.keywords if each.arg is None]:
        raise ValueError(f"{ast.unparse(misplaced[0])!r} means nothing there.")
    forces: list[ast.Call] = []
    arguments = tuple(_item(node, _INPUTS, "as an argument", forces) for node in before.args)
    keywords = tuple(
        (str(keyword.arg), _item(keyword.value, _INPUTS, "as an argument", forces))
        for keyword in before.keywords
    )
    results = tuple(_item(node, _OUTPUTS, "as a result", forces) for node in after.args)
    force, takes = "", []
    for call in forces:
        force = ast.unparse(call.func)
        takes = [_word(node, _FORCES[force], f"in {force}(...)") for node in call.args]
    signature = Signature(text, arguments, keywords, results, force, tuple(takes))
    if "t" in signature.given and not {"dt", *_GRID} & set(signature.given):
        # With no step at all, t can only be the whole grid, as in SciPy's odeint.
        times = tuple("times" if item == "t" else item for item in arguments)
        signature = signature._replace(arguments=times)
    return signature


def _check(signature: Signature) -> None:
    given, returned = set(signature.given), set(signature.returned)
    for words in (signature.given, signature.returned, signature.force_takes):
        if twice := [word for word in words if words.count(word) > 1 and word != "_"]:
            raise ValueError(f"It has {twice[0]} twice.")
    if given & {"y", "x", "v"} not in ({"y"}, {"x", "v"}):
        raise ValueError("The arguments need the state: either y, or both x and v.")
    states = [{"y"}, {"x", "v"}] + [{"x"}] * signature.is_solver
    if returned & {"y", "x", "v"} not in states:
        raise ValueError("The results need the state: either y, or both x and v.")
    if signature.force and not {"y", "x"} & set(signature.force_takes):
        raise ValueError("The force needs the state: f takes y, and acceleration takes x.")
    fixed = ("dt" in given) + ("t_end" in given) + bool(given & {"steps", "points"})
    if "times" not in given and (fixed < 2 if signature.is_solver else "dt" not in given):
        raise ValueError(
            "A single step needs dt. A whole run needs times, or two of dt, t_end and a count of "
            "steps or points."
        )


def parse(text: object) -> Signature:
    if not isinstance(text, str):
        raise TypeError(f"signature must be text, not {brief(text)}. {_EXAMPLE}")
    try:
        if len(text) > _LONGEST:
            raise ValueError(f"It is longer than {_LONGEST} characters.")
        signature = _read(text)
        _check(signature)
    except ValueError as error:
        raise ValueError(f"signature={brief(text)} cannot be used. {error} {_EXAMPLE}") from None
    return signature
