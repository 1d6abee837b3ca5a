"""The two ways in: load_table for X and y at once, read_table for the whole table."""

import io
import re
import warnings
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_svmlight_file

from svmbook.table import files, layout
from svmbook.table.choice import RARE, Data, Table
from svmbook.table.columns import read_columns
from svmbook.table.delimited import Delimited
from svmbook.table.text import folded, is_filled, quoted, quoted_list
from svmbook.table.workbook import read_workbook

LIBSVM_LINE = re.compile(r"\s*[-+]?[\d.]+(e[-+]?\d+)?(\s+(qid|\d+):[-+.\deE]+)*\s*")


def load_table(
    source: files.File | pd.DataFrame,
    label: str,
    features: Iterable[str] | None = None,
    positive: object = None,
    **reading: Any,
) -> Data:
    """X, and y with `positive` as +1, from a table's numbers. It takes read_table's keywords."""
    tables = _tables(source, **reading)
    labelled = [table for table in tables if folded(label) in map(folded, table.columns)]
    if len(labelled) > 1:
        sheets = quoted_list([str(table.sheet) for table in labelled])
        raise ValueError(f"The sheets {sheets} each have that label; choose one with sheet=.")
    data = (labelled or tables)[0].select(label, features, positive)
    if data.left_out or set(data.table.skipped.values()).difference(layout.HEADINGS):
        warnings.warn(data.omissions, stacklevel=2)
    if min(data.rest.values()) <= RARE * max(data.rest.values()):
        warnings.warn(data.mixture, stacklevel=2)
    return data


def read_table(source: files.File | pd.DataFrame, **reading: Any) -> Table:
    """The whole table. sheet, header, decimal and encoding come from the file unless given."""
    return _tables(source, **reading)[0]


def _tables(
    source: files.File | pd.DataFrame,
    sheet: str | int | None = None,
    header: int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> list[Table]:
    """Each table in the source, the largest first. There is at least one, or an error."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {quoted(decimal)}.')
    if isinstance(source, pd.DataFrame):
        frame = source.reset_index(allow_duplicates=True) if any(source.index.names) else source
        return [_from_frame(frame, np.arange(len(frame)) + 2, decimal)]  # as in a spreadsheet
    content = files.read_bytes(source)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # .xlsx or .ods, and .xls
        sheets, names = read_workbook(content, sheet)
        tables = []
        for cells in sheets:
            with suppress(ValueError):  # another sheet may hold the table
                tables.append(replace(_from_sheet(cells, header, decimal), sheets=names))
        tables.sort(key=lambda table: -len(table.rows) * len(table.columns))
        return tables or [_from_sheet(sheets[0], header, decimal)]  # which raises its error again
    used = encoding or files.detect_encoding(content)
    lines = files.read_lines(content, used)
    if _is_arff(lines):
        raise ValueError("The file is in Weka's ARFF format, which is not read; save it as CSV.")
    top = [text for line in lines[:100] if (text := line.partition("#")[0]).strip()]
    if all(map(LIBSVM_LINE.fullmatch, top)) and ":" in "".join(top):
        return [_from_libsvm(lines)]
    table = _from_sheet(Delimited(lines, decimal), header, decimal)
    return [replace(table, guessed_encoding=None if encoding or used in files.UNICODE else used)]


def _is_arff(lines: list[str]) -> bool:
    """Whether the first word, after any comments, is Weka's @relation."""
    for line in lines:
        if line.strip() and not line.lstrip().startswith("%"):
            return line.split()[0].lower() == "@relation"
    return False


def _from_sheet(sheet: layout.Sheet, header: int | None, decimal: str | None) -> Table:
    if not sheet.records:
        raise ValueError("The table is empty.")
    header = layout.find_header(sheet) if header is None else header
    if header != 0 and header not in sheet.records:
        raise ValueError(f"Row {header!r} holds no names; header=0 means there is no header.")
    skipped, cells = layout.not_data(sheet, header), sheet.row(header) if header else []
    if not (rows := [n for n in sheet.records if n > header and n not in skipped]):
        raise ValueError(f"There is no row of data below {quoted_list(cells)}.")
    columns = sheet.columns(rows)
    cells = layout.aligned(sheet, header, rows, columns) if header and sheet.separator else cells
    empty = [np.full(len(rows), np.nan)] * (len(cells) - len(columns))
    columns, cells = columns + empty, cells + [""] * (len(columns) - len(cells))
    names, used = layout.name_columns(cells), list(range(len(cells)))
    if header:  # without names, even an empty column keeps its place
        used = [j for j in used if is_filled(cells[j]) or any(map(is_filled, columns[j]))]
        if not is_filled(cells[used[0]]) and "index" not in names:
            names[used[0]] = "index"  # as pandas and R save it
    contents = read_columns(columns, decimal, sheet.decimal, sheet.separator)

    def as_saved() -> list[np.ndarray]:
        saved = sheet.columns(rows, as_saved=True) + empty
        return [saved[j] for j in used]

    return Table(
        contents={names[j]: contents[j] for j in used},
        rows=np.array(rows),
        as_saved=as_saved,
        header=header,
        skipped=skipped,
        sheet=sheet.name,
        decimal=sheet.decimal,
    )


def _from_libsvm(lines: list[str]) -> Table:
    try:
        X, y = load_svmlight_file(io.BytesIO("".join(lines).encode()), zero_based=True)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"The file is in LIBSVM's format, but cannot be read: {error}") from None
    files.check_size(X.shape[0] * X.shape[1], "cells")
    frame = pd.DataFrame(X.toarray()).add_prefix("feature ")
    if X[:, 0].nnz == 0:  # most such files count their features from 1
        del frame["feature 0"]
    frame.insert(0, "label", y)
    rows = [n for n, line in enumerate(lines, 1) if line.partition("#")[0].strip()]
    return replace(_from_frame(frame, np.array(rows), "."), header=0, libsvm=True)


def _from_frame(frame: pd.DataFrame, rows: np.ndarray, decimal: str | None) -> Table:
    if frame.empty:
        raise ValueError("The table is empty.")
    plain = np.frompyfunc(lambda cell: cell if isinstance(cell, Hashable) else str(cell), 1, 1)
    columns = [
        s.to_numpy(copy=True) if s.dtype.kind in "fiu" else plain(s.to_numpy(object, na_value=""))
        for _, s in frame.items()
    ]
    names = layout.name_columns(list(frame.columns))
    return Table(dict(zip(names, read_columns(columns, decimal), strict=True)), rows, columns.copy)
