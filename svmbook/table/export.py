"""The table back out as .xlsx, since CSV cannot say that =1+1 is text, or which mark is decimal.

xlsxturbo writes it several times faster than XlsxWriter, and takes no text for a formula.
"""

import io
import math
import re
from collections.abc import Mapping
from datetime import date

import numpy as np
import pandas as pd
import xlsxturbo
from numpy.typing import ArrayLike

from svmbook.table.choice import Data, Table
from svmbook.table.columns import Column
from svmbook.table.layout import name_columns
from svmbook.table.numbers import TRUTH
from svmbook.table.text import quoted

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767
CODE = re.compile(r"0\d+|\d{16,}")  # as numbers, these would lose digits
COMPRESSION = 2  # of 9; a higher level takes longer, and gains little


def to_xlsx(data: Data | Table, extra: Mapping[str, ArrayLike]) -> bytes:
    """The whole table, each row at its own number. An extra column has a value for `data.rows`."""
    table = data.table if isinstance(data, Data) else data
    return write(table, typed_columns(table), data.rows, extra)


def write(
    table: Table, own: Mapping[str, np.ndarray], rows: np.ndarray, extra: Mapping[str, ArrayLike]
) -> bytes:
    """The table's `own` typed columns, and then extra ones that have a value for each of `rows`."""
    names = _writable(name_columns([*own, *extra]))
    if table.rows[-1] > EXCEL_ROWS or len(names) > EXCEL_COLUMNS:
        raise ValueError(f"Excel holds {EXCEL_ROWS:,} rows and {EXCEL_COLUMNS:,} columns at most.")
    cells = np.full((table.rows[-1], len(names)), None)
    for j, column in enumerate(own.values()):
        cells[table.rows - 1, j] = column
    for j, (name, values) in enumerate(extra.items(), start=len(own)):
        if np.shape(values) != rows.shape:
            raise ValueError(f"The column {quoted(name)} needs {len(rows):,} values.")
        cells[rows - 1, j] = _writable(values)

    sheets = {"Table": cells}
    if table.rows[0] > 1:
        cells[max(table.header - 1, 0)] = names
    else:  # there is no room above the data
        sheets["Names"] = names[None]
    frames = [(pd.DataFrame(sheet, dtype=object), name) for name, sheet in sheets.items()]
    file = io.BytesIO()
    # Without constant_memory, text such as <r>a</r> would be written as the workbook's own markup.
    xlsxturbo.dfs_to_xlsx(
        frames, file, header=False, constant_memory=True, compression_level=COMPRESSION
    )
    return file.getvalue()


def typed_columns(table: Table) -> dict[str, np.ndarray]:
    """Each column with its numbers and truth values as such, and all else as the file had it."""
    pairs = zip(table.contents.items(), table.as_saved(), strict=True)
    return {name: _typed(column, saved) for (name, column), saved in pairs}


def _typed(column: Column, saved: np.ndarray) -> np.ndarray:
    cells, is_number = column.values.astype(object), np.isfinite(column.values) & column.numeric
    if column.numeric and (column.values[is_number] % 1 == 0).all():
        is_number &= [not CODE.fullmatch(str(cell)) for cell in saved]
        is_truth = [str(cell).strip().lower() in TRUTH for cell in saved]
        cells[is_truth] = column.values[is_truth] > 0
    cells[~is_number] = _writable(saved[~is_number])
    return cells


def _writable(values: ArrayLike) -> np.ndarray:
    return np.frompyfunc(_cell, 1, 1)(np.asarray(values, dtype=object))


def _cell(value: object) -> object:
    """Excel has no ∞, no whole number of over 15 digits, and no endless text."""
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if isinstance(value, float):
        return str(value) if math.isinf(value) else value  # NaN leaves the cell empty
    if isinstance(value, int):
        return str(value) if abs(value) >= 10**15 else value
    if value is None or isinstance(value, date):
        return value
    return str(value)[:EXCEL_CHARACTERS]
