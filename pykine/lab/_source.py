"""Opens what `read` is given, and tells its format from its contents."""

from __future__ import annotations

import io
import os
import re
import zipfile
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import IO, Any

from pykine._boundary.containers import is_kind
from pykine._boundary.messages import brief
from pykine.lab import _limits
from pykine.lab._sheets import frame_grid, workbook_grids
from pykine.lab._tables import Table, find_tables
from pykine.lab._text import decode, text_grid
from pykine.lab._tracker import tracker_tables

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|!--|object\b|html\b|Document\b)", re.I)


def name_of(source: Any) -> str:
    if is_kind(source, "pandas", "DataFrame"):
        return "The DataFrame"
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(name, str | os.PathLike):
        return "The file"
    return "".join(c if c.isprintable() else "?" for c in os.path.basename(os.fsdecode(name))[:200])


def tables_in(source: Any, picked: Collection[str]) -> list[Table]:
    if is_kind(source, "pandas", "DataFrame"):
        return find_tables(frame_grid(source), picked)
    if isinstance(source, str) and "\n" in source:
        raise ValueError("this is a table itself, not a path. Pass io.StringIO(text).")
    if isinstance(source, str | os.PathLike):
        with open(os.path.expanduser(source), "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if file.seekable() and file.peek(4).startswith(_ZIP):
                _limits.check(size, _limits.MOST_ARCHIVE_BYTES, "bytes")
                return _in_archive(file, picked)
            _limits.check(size, _limits.MOST_BYTES, "bytes")
            return _in_contents(_contents(file), picked)
    if not hasattr(source, "read") or hasattr(source, "columns"):  # astropy's tables have both
        raise TypeError(
            f"source must be a path, an open file or a DataFrame, not {brief(source)}. For arrays, "
            "or the columns of another kind of table, use Track(t, x, y)."
        )
    try:
        return _in_contents(_contents(source), picked)
    except UnicodeDecodeError as error:
        raise ValueError(
            f"it was opened as {error.encoding} text, which it is not. Pass its path instead."
        ) from None


def _contents(file: Any) -> Any:
    parts, size = [], 0
    while part := file.read(2**20):
        parts.append(part)
        size += len(part)
        _limits.check(size, _limits.MOST_BYTES, "bytes")
    return parts[0][:0].join(parts) if parts else ""


def _in_contents(data: str | bytes, picked: Collection[str]) -> list[Table]:
    if not isinstance(data, str) and data.startswith(_ZIP):
        return _in_archive(io.BytesIO(data), picked)
    if not isinstance(data, str) and data.startswith(_OLD_OFFICE):
        raise ValueError("it is an old .xls, or has a password. Save it as .xlsx or as CSV.")
    text = (data if isinstance(data, str) else decode(data)).lstrip("\ufeff")
    if _XML.match(text):
        return _marked(tracker_tables(text))
    return find_tables(text_grid(text), picked)


def _in_archive(file: IO[bytes], picked: Collection[str]) -> list[Table]:
    with _limits.zip_errors():
        archive = zipfile.ZipFile(file)
    with archive:
        if "xl/workbook.xml" in archive.namelist():
            grids = workbook_grids(archive, file)
            return [table for grid in grids for table in find_tables(grid, picked)]
        paths = {each: PurePosixPath(each.filename) for each in archive.infolist()}
        members = [  # macOS adds a "._" twin of each file
            each
            for each, path in paths.items()
            if path.suffix.lower() == ".trk" and not path.name.startswith("._")
        ]
        _limits.check(len(members), _limits.MOST_TABLES, "tracks")
        parts = _limits.unpack_xml(archive, members)
    if not members:
        raise ValueError("it is an archive, but not a .trz or an .xlsx. Export the table as CSV.")
    tables = []
    for member, part in zip(members, parts, strict=True):
        tables += tracker_tables(decode(part), paths[member].stem if len(members) > 1 else "")
    return _marked(tables)


def _marked(tables: list[Table]) -> list[Table]:
    if not any(table.rows for table in tables):
        raise ValueError(
            "it has no point mass with marks in its clip. Track the ball in Tracker first."
        )
    return [table for table in tables if table.rows]
