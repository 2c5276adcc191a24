"""``python -m pykine``: the demonstration, or one of the commands."""

from __future__ import annotations

import argparse
import importlib
import os
import sys

import pykine as pk
from pykine._boundary.messages import is_closed_pipe

#: Each command's module, and its line in the help. The module is imported only to run it. It has
#: ``add_arguments(parser)`` and ``run(options)``, and its docstring describes the command.
_COMMANDS: dict[str, tuple[str, str]] = {
    "pages": ("pykine.widgets._pages", "write the explorers and games as web pages"),
    "fit": ("pykine.lab._command", "find g from a file of a ball's tracked positions"),
}


def main(arguments: list[str] | None = None) -> None:
    """Run the command that the first argument names, or else the demonstration."""
    try:
        try:
            _run(sys.argv[1:] if arguments is None else arguments)
        finally:
            print(end="", flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # Whoever was reading, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit


def _run(arguments: list[str]) -> None:
    if hasattr(sys.stdout, "reconfigure"):  # a console that lacks ° or ² must not end the run
        sys.stdout.reconfigure(errors="replace")
    parser = argparse.ArgumentParser(
        prog="python -m pykine", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    if arguments and arguments[0] in _COMMANDS:
        name, *arguments = arguments
        command = importlib.import_module(_COMMANDS[name][0])
        parser.prog += f" {name}"
    else:
        command = importlib.import_module("pykine._demo")
        parser.add_argument("--version", action="version", version=f"pykine {pk.__version__}")
        lines = [f"  {name:8}{summary}" for name, (_, summary) in _COMMANDS.items()]
        parser.epilog = "\n".join(["commands, each with its own --help:", *lines])
        if arguments and not arguments[0].startswith("-"):
            parser.error(f"{arguments[0]!r} is not a command.\n{parser.epilog}")
    parser.description = command.__doc__
    command.add_arguments(parser)
    command.run(parser.parse_args(arguments))


if __name__ == "__main__":
    main()
