"""Rows of text that do not line up with their header: extra tabs, and numbers cut at a comma."""

from __future__ import annotations

import operator
import re
from collections import Counter
from itertools import repeat

from pykine.lab._cells import is_missing, is_number
from pykine.lab._tables import Row, Table, filled

_WHOLE = re.compile(r"[+-]?(0|[1-9][0-9]*)")
_FRACTION = re.compile(r"[0-9]+([eE][+-]?[0-9]+)?")
_SAMPLE = 200  # rows that settle the layout
_MOST_WAYS = 64


def line_up(table: Table, by_position: bool) -> None:
    """Mend the rows of a table of text that do not match its header, or else refuse them.

    ``by_position`` says that the caller picked the columns by number, whatever the header is.
    """
    delimiter, named = table.grid.delimiter, _reach(table.names)
    if delimiter == "\t":
        _close_up_tabs(table)
        named = _reach(table.names)
    reaches = [_reach(row) for row in table.rows]
    usual = Counter(reaches).most_common(1)[0][0]
    if delimiter == "," and _has_split_numbers(table, named, usual):
        _rejoin_numbers(table, named or usual // 2)
        return
    if by_position and named and (usual > named or (usual < named and delimiter == " ")):
        table.names, table.units, named = [], [], 0  # they cannot be matched to the columns
    width = named or usual
    has_room = len(table.names) >= max(reaches) and (delimiter != "," or usual > named)
    if not table.names and delimiter not in (",", " "):  # a sensor's last columns may be empty
        has_room = sum(reach > usual for reach in reaches) > len(reaches) / 10
    for i, (row, reach) in enumerate(zip(table.rows, reaches, strict=True)):
        if reach == width or delimiter is None:
            continue
        lacks_speeds = reach >= 3 and min(i, len(reaches) - 1 - i) < 2  # blank at a track's ends
        if reach < width and delimiter == " " and not lacks_speeds:
            cure = "Write nan for a missing number, and put a name that has spaces in quotes."
        elif reach > width and is_number(row[width]) and not has_room:
            cure = "Look for a stray delimiter, or a decimal comma."
        else:
            continue
        if named and usual != named and not by_position:
            cure = "Mend the header, or pick the columns by position, as in t=0, x=1, y=2."
        raise ValueError(
            f"{table.at(table.lines[i])}: it has {reach} cells, where "
            f"{'the header has' if width == named else 'most rows have'} {width}, so its columns "
            f"cannot be told. {cure}"
        )


def _reach(row: Row) -> int:
    """Count the cells up to the last that is not empty."""
    count = len(row)
    while count and not row[count - 1]:
        count -= 1
    return count


def _close_up_tabs(table: Table) -> None:
    """People type several tabs to make the columns look straight."""
    rows = [table.names, *table.rows] if table.names else table.rows
    count = len(filled(rows[0]))
    layouts = {tuple(map(bool, row[: _reach(row)])) for row in rows[:_SAMPLE]}
    if len(layouts) > 1 and all(row[:1] != [""] and len(filled(row)) == count for row in rows):
        table.names, table.units = filled(table.names), filled(table.units)
        table.rows = [filled(row) for row in table.rows]


def _has_split_numbers(table: Table, named: int, usual: int) -> bool:
    sample = table.rows[:_SAMPLE]
    if any("." in cell or "," in cell for row in sample for cell in row):
        return False
    if table.names:
        return usual > named
    return any(re.match("0[0-9]", cell) for row in sample for cell in row[1:])


def _after(row: Row, start: int, size: int) -> int:
    """Return where the next column starts if this one has ``size`` cells, or -1 if it cannot."""
    whole, fraction = [*row[start : start + 2], "", ""][:2]
    if is_missing(whole):
        return start + 1
    if size == 1:
        return -1 if re.match("0[0-9]", whole) else start + 1
    return start + 2 if _WHOLE.fullmatch(whole) and _FRACTION.fullmatch(fraction) else -1


def _ways_to_rejoin(rows: list[Row], count: int) -> list[tuple[int, ...]]:
    """List the ways to give each column one cell or two that suit all the rows."""
    ways: dict[tuple[int, ...], list[int]] = {(): [0] * len(rows)}  # and how far each row has got
    for _ in range(count):
        longer: dict[tuple[int, ...], list[int]] = {}
        for sizes, starts in ways.items():
            two, one = (list(map(_after, rows, starts, repeat(size))) for size in (2, 1))
            options = {2: two} if one == two else {2: two, 1: one}  # alike if the column is empty
            longer |= {(*sizes, size): ends for size, ends in options.items() if -1 not in ends}
        ways = longer if len(longer) <= _MOST_WAYS else {}
    reaches = [_reach(row) for row in rows]
    return [sizes for sizes, ends in ways.items() if all(map(operator.ge, ends, reaches))]


def _rejoin_numbers(table: Table, count: int) -> None:
    """Where a comma is both the decimal mark and the delimiter, "0,199" is cut in two."""
    found = _ways_to_rejoin(table.rows[:_SAMPLE], count)
    for i, row in enumerate(table.rows):
        cells, start = [], 0
        for size in found[0] if len(found) == 1 else ():
            if (end := _after(row, start, size)) < 0:
                break
            cells.append(".".join(row[start:end]))
            start = end
        if len(cells) < count or any(row[start:]):
            raise ValueError(
                f"{table.at(table.lines[i])}: it has {_reach(row)} cells for {count} columns. "
                "Commas seem to be both the decimal mark and the delimiter, and it is not clear "
                "which is which. Export it again with tabs or semicolons."
            )
        table.rows[i] = cells
    table.grid.notes.append("Commas are also its decimal mark.")
