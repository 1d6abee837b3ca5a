"""A new table → rows laid out as the training rows were."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svmbook.study.kinds import CATEGORY, GAP, TEXT, matrix
from svmbook.study.source import Source
from svmbook.table import Data, Table, read_table
from svmbook.table.columns import Column
from svmbook.table.numbers import is_number
from svmbook.table.text import InDoubt, as_text, folded, quoted_list


@dataclass(frozen=True)
class Matcher:
    """What must be known of the training table. Calling it is the first step of the pipeline."""

    kinds: dict[str, str]
    spellings: dict[str, dict[str, str]]  # for each category: folded value → as it was trained on
    readings: dict[str, dict[str, str]]  # for each category: a cell's text → what it was read as
    columns: list[str]  # all of them, in the file's order
    label: str
    named: bool  # whether the file had a header
    libsvm: bool
    encoding: str | None
    decimal: str | None

    @classmethod
    def of(cls, data: Data, kinds: dict[str, str], reading: dict[str, Any]) -> Self:
        table = data.table
        categories = [name for name, kind in kinds.items() if kind == CATEGORY]
        return cls(
            kinds=kinds,
            spellings={name: {folded(v): v for v in table.classes(name)} for name in categories},
            readings={name: _readings(table.contents[name]) for name in categories},
            columns=table.columns,
            label=data.label,
            named=table.header > 0,
            libsvm=table.libsvm,
            encoding=reading.get("encoding") or table.guessed_encoding,
            decimal=table.decimal,
        )

    def __call__(self, rows: Any) -> NDArray:
        """A DataFrame is matched by name. An array must have the columns of `data.X`."""
        if isinstance(rows, pd.DataFrame):
            return self.read(Source.of(rows))[1]
        return rows if isinstance(rows, np.ndarray) else np.array(rows, dtype=object)

    def read(self, source: Source) -> tuple[Table, NDArray]:
        """The new table, and its X. What its file leaves in doubt is as in the training file."""
        if self.encoding and source.table.guessed_encoding:
            source = source.read_with(encoding=self.encoding)
        table = self._with_true_header(source)
        try:
            return table, self._matrix(table)
        except InDoubt:
            if not self.decimal:
                raise
        table = self._with_true_header(source.read_with(decimal=self.decimal))
        return table, self._matrix(table)

    def _with_true_header(self, source: Source) -> Table:
        """A short file gives few signs of a header, but here we know what its names would be."""
        if isinstance(source.content, pd.DataFrame):
            unnamed = source.content.columns.equals(pd.RangeIndex(source.content.shape[1]))
            if unnamed and not self._has_names(source.table):
                return replace(source.table, header=0)
            return source.table
        table = source.table
        told = source.reading.get("header") is not None
        if told or table.libsvm or (table.header and self._has_names(table)):
            return table
        bare = read_table(source.content, **source.reading | {"header": 0})
        known = set(map(folded, self.columns))
        for i, n in enumerate(bare.rows[:20].tolist()):
            cells = {folded(column.cells[i]) for column in bare.contents.values()}
            if self.named and cells >= set(map(folded, self.kinds)):
                return source.read_with(header=n).table
        if table.header and not known & set(map(folded, table.columns)) and self._is_data(table):
            return bare
        return table

    def _has_names(self, table: Table) -> bool:
        return set(map(folded, self.kinds)) <= set(map(folded, table.columns))

    def _is_data(self, table: Table) -> bool:
        """Whether what was taken for a header holds a number, a known category or a sentence."""
        seen = {value for values in self.spellings.values() for value in values}
        sentences = list(self.kinds.values()) == [TEXT]
        return any(
            is_number(name) or folded(name) in seen or (sentences and " " in name)
            for name in table.columns
        )

    def _matrix(self, table: Table) -> NDArray:
        table = self._renamed(table)
        X = matrix(table, self.kinds)
        for j, (name, kind) in enumerate(self.kinds.items()):
            if kind == CATEGORY:
                X[:, j] = self._categories(name, table.contents[name])
        return X

    def _categories(self, name: str, column: Column) -> NDArray:
        """What a cell such as - or 1,500 means depends on its neighbours, so training decides."""
        found = {}
        for text, value in _readings(column).items():
            respelt = self.spellings[name].get(folded(value), value)
            found[text] = self.readings[name].get(text, respelt)
        codes, cells = pd.factorize(column.cells, use_na_sentinel=False)
        return np.array([found[as_text(cell)] for cell in cells], dtype=object)[codes]

    def _renamed(self, table: Table) -> Table:
        """The table, with each feature under the name that it had in training."""
        if table.libsvm and self.libsvm:  # that format leaves out a column of zeros
            zeros = Column(np.zeros(len(table.rows)), np.zeros(len(table.rows)), {})
            return replace(table, contents=dict.fromkeys(self.kinds, zeros) | table.contents)
        if table.header and self.kinds.keys() <= table.contents.keys():
            return table
        if table.header and self.named:
            found = {folded(name) for name in table.columns}
            if absent := [name for name in self.kinds if folded(name) not in found]:
                raise ValueError(
                    f"The new table lacks {quoted_list(absent, 6)}; "
                    f"its columns are {quoted_list(table.columns, 12)}."
                )
            return replace(table, contents={n: table.contents[table.name(n)] for n in self.kinds})
        unlabelled = [name for name in self.columns if name != self.label]
        for names in (self.columns, unlabelled, list(self.kinds)):
            if len(names) == len(table.columns):
                return replace(
                    table, contents=dict(zip(names, table.contents.values(), strict=True))
                )
        raise ValueError(
            f"Without names, columns are matched by position, so the new table needs "
            f"{len(self.columns):,}, or {len(unlabelled):,} without the label; "
            f"it has {len(table.columns):,}."
        )


def _readings(column: Column) -> dict[str, str]:
    """The text of each different cell → its category."""
    values, codes = column.classes
    names = [*values, GAP]  # a gap's code is −1
    places, cells = pd.factorize(column.cells, use_na_sentinel=False)
    _, first_rows = np.unique(places, return_index=True)
    return {as_text(cell): names[code] for cell, code in zip(cells, codes[first_rows], strict=True)}
