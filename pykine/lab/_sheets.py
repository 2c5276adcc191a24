"""Grids from Excel's workbooks and from pandas."""

from __future__ import annotations

import datetime
import zipfile
from collections.abc import Iterable, Mapping
from typing import IO, Any

from pykine._boundary.quiet import thread_filter
from pykine.lab import _limits
from pykine.lab._names import quoted
from pykine.lab._tables import PLAIN_CHARACTERS, Grid, Row


def _text(value: Any) -> str:
    if isinstance(value, float):
        text = repr(float(value))
        return text + "0" * (text[-4:-3] == ".")  # or 1.234 might be taken for over a thousand
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return f"{_text(value.total_seconds())} s"
    return "" if value is None else " ".join(str(value).translate(PLAIN_CHARACTERS).split())


def workbook_grids(archive: zipfile.ZipFile, file: IO[bytes]) -> list[Grid]:
    members = [each for each in archive.infolist() if not each.is_dir()]
    for member, part in zip(members, _limits.unpack_xml(archive, members), strict=True):
        looks_like_xml = part.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"<")
        if looks_like_xml and not member.filename.endswith(".vml"):  # which Excel writes loosely
            _limits.check_xml(part)
    try:
        import openpyxl
    except ImportError:
        raise ValueError(
            "reading .xlsx needs openpyxl: run `pip install openpyxl`, or save the sheet as CSV."
        ) from None
    grids: list[Grid] = []
    rows = cells = 0
    try:
        with thread_filter("ignore"):  # it warns of styles and the like, which it skips
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs write a wrong size
                grids.append(Grid([], "row", title=f"sheet {quoted(sheet.title)}"))
                for row in sheet.iter_rows(values_only=True):
                    rows, cells = rows + 1, cells + len(row)
                    if rows > _limits.MOST_ROWS or cells > _limits.MOST_CELLS:
                        break
                    last = max((i for i, value in enumerate(row) if value is not None), default=-1)
                    grids[-1].rows.append([_text(value) for value in row[: last + 1]])
    except Exception as error:  # openpyxl has no one kind of error for a damaged file
        raise ValueError(
            f"the workbook is damaged ({quoted(str(error))}). Save it again."
        ) from error
    _limits.check(rows, _limits.MOST_ROWS, "rows")
    _limits.check(cells, _limits.MOST_CELLS, "cells")
    for grid in grids:
        grid.notes.append(f"It is {grid.title} of a workbook.")
    return grids


def frame_grid(frame: Any) -> Grid:
    """A named index counts as a column, after the others. Rows are numbered from 0, as by iloc."""
    _limits.check(len(frame), _limits.MOST_ROWS, "rows")
    _limits.check(frame.size, _limits.MOST_CELLS, "cells")
    labels, columns = list(frame.columns), [frame.iloc[:, i] for i in range(frame.shape[1])]
    for level, name in enumerate(frame.index.names):
        if name is None and frame.index.dtype.kind == "m":
            name = "time"
        if name is not None and name not in labels:
            labels.append(name)
            columns.append(frame.index.get_level_values(level))
    names: Row = [" ".join(map(_text, n)) if isinstance(n, tuple) else _text(n) for n in labels]
    units = frame.attrs.get("units")
    if isinstance(units, Mapping):
        names = [
            f"{name} ({units[label]})" if units.get(label) else name
            for name, label in zip(names, labels, strict=True)
        ]
    elif isinstance(units, str) and units:
        raise ValueError(
            f"attrs['units'] is {quoted(units)} for the whole table. Give each column its own, as "
            "in attrs['units'] = {'t': 's', 'y': 'cm'}."
        )
    if labels == list(range(len(labels))):
        names = []
    texts: Iterable[Row] = ([_text(value) for value in column] for column in columns)
    return Grid([names, *map(list, zip(*texts, strict=True))], "row", first=-1)
