"""The manual's examples print what it shows, and the links, files and names in it exist.

What a `print` shows stands in a comment: at the end of its line, or else in the comment lines right
below the statement. As in a doctest, `...` matches any text, and the amount of white space is free.
"""

import ast
import contextlib
import doctest
import io
import itertools
import re
import shlex
import shutil
from pathlib import Path

import pytest
from test_public_api import MODULES

from pykine.__main__ import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def shown_after(statement, lines):
    if at_the_end := lines[statement.end_lineno - 1].partition("  # ")[2]:
        return at_the_end
    below = itertools.takewhile(lambda line: line.startswith("#"), lines[statement.end_lineno :])
    return "\n".join(line[1:] for line in below)


def run_example(block, names):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for statement in ast.parse(block).body:
        source = ast.unparse(statement)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(source, names)
        if "print(" in source:
            shown = shown_after(statement, block.splitlines())
            is_right = doctest.OutputChecker().check_output(shown, printed.getvalue(), flags)
            assert shown and is_right, f"{source}\nprints\n{printed.getvalue()}and not\n{shown}"


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
@each_page
def test_examples_print_what_is_shown(page, beside_the_examples):
    names = {"__name__": page.stem}
    for block in blocks(page, "python"):
        # The benchmarks run the sweep of 100 million at its full size.
        run_example(block.replace("n = 10_000\n", "n = 200\n"), names)
    for name, function in names.items():
        if name.startswith("test_"):
            function()


@pytest.mark.parametrize("block", ["print(2)  # 3", "print(2)", "print(2)\n# 2\n# 3"])
def test_a_wrong_or_missing_output_is_caught(block):
    with pytest.raises(AssertionError, match="prints"):
        run_example(block, {})


def test_commands_run_and_write_their_files(beside_the_examples):
    scripts = "".join(block for page in PAGES for block in blocks(page, "sh"))
    for arguments in re.findall(r"^python -m pykine (.*)", scripts, re.M):
        main(shlex.split(arguments, comments=True))
    assert Path("ball-fit.png").exists()
    assert Path("site/index.html").exists()


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


@each_page
def test_source_files_exist_and_hold_the_names_said_to_be_in_them(page):
    """A path may leave out its first folders. A name is checked if it reads "`name` in `path`"."""
    folders = ("benchmarks", "csrc", "examples", "pykine", "tests")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    mention = r"(?:`(\w+)`\s+in\s+)?`((?:\w+/)*\w+\.(?:c|h|py|js|wasm|txt)|(?:\w+/)+)`"
    for name, path in re.findall(mention, page.read_text("utf-8")):
        found = [file for file in files if file.match(path)] + list(ROOT.glob(path))
        assert found, path
        if name and not path.endswith("/"):
            sources = [file.read_text("utf-8") for file in found]
            assert any(re.search(rf"\b{name}\b", source) for source in sources), (name, path)


def test_the_api_page_names_everything_public():
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    names = [name for module in MODULES for name in module.__all__]
    assert [name for name in names if not re.search(rf"`(pk\.)?{name}\b", text)] == []
