"""Delimited text: its encoding, its delimiter and its cells."""

from __future__ import annotations

import codecs
import csv
import re
from collections.abc import Callable

from pykine.lab import _limits
from pykine.lab._cells import is_missing, is_number
from pykine.lab._tables import PLAIN_CHARACTERS, Grid, Row

_BOMS = {  # UTF-32's first, as it starts like UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
#: In the order in which they win a tie. ", " is a comma that is not between two digits.
_DELIMITERS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ", ": "commas",
    ",": "commas",
    " ": "spaces",
}
_LOOSE_COMMA = re.compile(r",(?![0-9])|(?<![0-9]),")
_SPACED_CELL = re.compile(r'"[^"]*"|[(\[]\S*|\S+(?:\s+[(\[][^\s()\[\]]*[)\]]|\s+/\s*[^\W\d]+)?')
_SAMPLE = 200  # lines that settle the delimiter


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _BOMS.items() if data.startswith(mark)), None)
    start = data[:1000]
    for name, offset in (("utf-16-le", 1), ("utf-16-be", 0)):
        if not encoding and start[offset::2].count(0) > 0.3 * len(start):
            encoding = name
    for name in [encoding] if encoding else ["utf-8", "cp1252", "latin-1"]:
        try:
            return data.decode(name)
        except UnicodeDecodeError:
            continue
    raise ValueError(f"it starts as {encoding} text, but is damaged. Save it again, as UTF-8.")


def text_grid(text: str) -> Grid:
    if re.search(r"[\x00-\x08]", text[:10_000]):
        raise ValueError("it is not text, .xlsx, .trk or .trz. Export the track's table as CSV.")
    text = text if text.isascii() and "\x1a" not in text else text.translate(PLAIN_CHARACTERS)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    _limits.check(text.count("\n"), _limits.MOST_ROWS, "lines")
    lines = text.split("\n")
    if re.fullmatch(r'"?sep=.?"?[,;\t]*', lines[0], re.I):  # a hint for Excel
        lines[0] = ""
    delimiter = _choose_delimiter(lines)
    if delimiter != " ":
        _limits.check(text.count(delimiter[0]), _limits.MOST_CELLS, "cells")
    if '"' in text:
        _join_quoted_lines(lines)
    rows, split, cells = [], _splitter(delimiter), 0
    for line in lines:
        rows.append(split(line))
        cells += len(rows[-1])
        if cells > _limits.MOST_CELLS or len(rows[-1]) > _limits.MOST_COLUMNS:
            _limits.check(len(rows[-1]), _limits.MOST_COLUMNS, "columns")
            _limits.check(cells, _limits.MOST_CELLS, "cells")
    notes = [f"It is text, with {_DELIMITERS[delimiter]} between the cells."]
    is_kinovea = text.lstrip().startswith("#Kinovea")
    return Grid(rows, delimiter=delimiter[0], notes=notes, from_kinovea=is_kinovea)


def _splitter(delimiter: str) -> Callable[[str], Row]:
    most = _limits.MOST_COLUMNS  # one cell more than this is enough to refuse the line

    def split(line: str) -> Row:
        if delimiter == " ":
            if not re.search(r'["(\[/A-DF-Za-df-z]', line):
                return line.split(None, most)
            cells = re.split(r"\s{2,}|\t", line.strip(), maxsplit=most)
            if len(cells) < 2 or any(len(c.split()) > 1 and is_number(c.split()[0]) for c in cells):
                cells = _SPACED_CELL.findall(line[:100_000])
            return [cell.strip('"') for cell in cells]
        if '"' in line and len(line) < 100_000:
            cells = next(csv.reader([line], delimiter=delimiter[0], skipinitialspace=True))
        elif delimiter == ", ":
            cells = _LOOSE_COMMA.split(line, most)
        else:
            cells = line.split(delimiter, most)
        return [cell.strip() for cell in cells]

    return split


def _choose_delimiter(lines: list[str]) -> str:
    """Take the one that cuts the most lines into nothing but numbers."""
    spread = lines[:_SAMPLE] + lines[_SAMPLE :: len(lines) // _SAMPLE + 1]
    sample = [line[:5000] for line in spread if re.search("[0-9]", line) and line[0] != "#"]

    def merit(delimiter: str) -> float:
        total, split = 0.0, _splitter(delimiter)
        for line in sample:
            if delimiter in line or (delimiter == " " and "\t" in line):
                row = split(line)
                cells = [cell for cell in row if not is_missing(cell)]
                if (count := sum(map(is_number, cells))) > 1:
                    total += count / len(cells)
        return total

    merits = {delimiter: merit(delimiter) for delimiter in _DELIMITERS}
    # A label or a slip must not hand the choice to a delimiter that cuts numbers in two.
    good = [name for name, value in merits.items() if value > 0.9 * max(merits.values())]
    marked = [name for name in "\t;" if merits[name] > 0.5 * max(merits.values())]
    if " " in good and "\t" not in good:  # tabs in some places and spaces in others
        marked = [name for name in marked if name != "\t" or not _mixes_spaces(sample)]
    return next(iter(marked + good), next((d for d in "\t;" if any(d in s for s in sample)), ","))


def _mixes_spaces(sample: list[str]) -> bool:
    return any(re.search(r"[0-9] +[-+.]?[0-9]", line) for line in sample if "\t" in line)


def _join_quoted_lines(lines: list[str]) -> None:
    """A spreadsheet's cell may hold line ends. Empty lines take their place, to keep the count."""
    for i, line in enumerate(lines):
        if line.count('"') % 2 and re.search(r'(^|[,;\t])"[^"]*$', line[-1000:]):
            for j in range(i + 1, min(i + 20, len(lines))):
                joined = " ".join(lines[i : j + 1])
                if joined.count('"') % 2 == 0:
                    lines[i : j + 1] = [joined] + [""] * (j - i)
                    break
