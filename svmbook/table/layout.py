"""A sheet → its header and its rows of data, without titles, units, totals and notes."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from string import ascii_uppercase
from typing import Any

import numpy as np

from svmbook.table.columns import read_columns
from svmbook.table.numbers import is_number, is_word, parse
from svmbook.table.text import as_text, folded, is_filled

SAMPLE, FOOTER = 100, 20  # the rows in which the header is looked for, and the totals
ABOVE, AGAIN = HEADINGS = "above the header", "the header again"
STATISTICS: dict[str, list[Any]] = {
    r"(grand |sub)?totals?|sum|suma( końcowa)?|razem|ogółem|łącznie|summe|gesamt": [np.nansum],
    r"mean|average|średnia|mediana?": [np.nanmean, np.nanmedian],
    r"min(imum)?": [np.nanmin],
    r"ma(x|ks)(imum|ymum)?": [np.nanmax],
    r"sd|std|std?\.? ?dev.*|odch(\.|ylenie).*": [np.nanstd, partial(np.nanstd, ddof=1)],
    r"": [np.nansum, np.nanmean],
}


@dataclass
class Sheet:
    records: dict[int, Any]  # each row that is not empty, by its number in a spreadsheet
    name: str | None = None
    separator: str = ""
    decimal: str | None = None  # the mark by which `columns` has already read some numbers

    def row(self, n: int) -> list[Any]:
        return self.records[n]

    def columns(self, rows: list[int], as_saved: bool = False) -> list[np.ndarray]:
        cells = grid([self.row(n) for n in rows])
        cells[cells == ""] = np.nan
        return [c.astype(float) if set(map(type, c)) <= {float, int} else c for c in cells.T]


def grid(rows: list[list[Any]]) -> np.ndarray:
    width = max(map(len, rows), default=0)
    return np.array([row + [""] * (width - len(row)) for row in rows], dtype=object)


def find_header(sheet: Sheet) -> int:
    """The number of the row with the names, or 0 if there is none."""
    top = list(sheet.records)[:SAMPLE]
    texts = np.vectorize(as_text, otypes=[object])(grid([sheet.row(n)[:SAMPLE] for n in top]))
    number, word = np.vectorize(is_number)(texts), np.vectorize(is_word)(texts)
    filled, lower = (texts != "").sum(1), slice(len(top) // 2, None)  # below any title
    numeric = number[lower].sum(0) >= np.maximum(word[lower].sum(0), 1)
    wide = np.flatnonzero(filled > np.median(filled[lower]) / 2).tolist()
    first = min(wide, default=0)
    # Names are words where the other rows have numbers, and are unlike the words below them.
    named = [i for i in wide if word[i, numeric].sum() > number[i, numeric].sum()]
    if named := [i for i in (named if numeric.any() else [first]) if _unlike(texts, i, word) >= 0]:
        return top[max(named, key=lambda i: (len(set(texts[i, word[i]])), filled[i]))]
    # Names may be numbers too: years or wavelengths in order, or pandas' 0, 1, 2.
    values = parse(texts[first, number[first]], ".").tolist()
    in_order = len(values) > 2 and sorted(set(values)) in (values, values[::-1])
    counting = len(values) > 2 and values == list(range(len(values)))
    series, votes = in_order or all(1900 <= v < 2100 for v in values), _unlike(texts, first, word)
    return top[first] if (counting and votes >= 0) or (series and votes > 0) else 0


def _unlike(texts: np.ndarray, i: int, word: np.ndarray) -> int:
    """How many words of row i are unlike the cells below them, less how many recur there."""
    below, votes = texts[i + 1 :][(texts[i + 1 :] != texts[i]).any(axis=1)], 0
    for text, cells in zip(texts[i, word[i]], below[:, word[i]].T, strict=True):
        if text in cells:
            votes -= 1
        elif len(set(cells)) < len(cells) or all(len(text) < len(cell) for cell in cells):
            votes += 1
    return votes


def not_data(sheet: Sheet, header: int) -> dict[int, str]:
    """For each row that is neither the header nor data, what it holds."""
    rows = [n for n in sheet.records if n > header]
    other = {n: ABOVE for n in sheet.records if n < header}
    if header and rows[1:] and any(map(is_word, sheet.row(header))):
        top = grid([sheet.row(n)[:SAMPLE] for n in rows[:SAMPLE]])
        words = [cells for cells in top.T if is_word(cells[0])]
        fresh = not any(map(is_number, top[0])) and not any(c[0] in c[1:] for c in words)
        if fresh and any(is_number(cells[1]) for cells in words):
            other[rows[0]] = "units"
        other |= {n: AGAIN for n in rows if sheet.records[n] == sheet.records[header]}
    return dict(sorted((other | _footer(sheet, [n for n in rows if n not in other])).items()))


def _footer(sheet: Sheet, rows: list[int]) -> dict[int, str]:
    """The totals and notes at the end. A name is never enough: a person may be called Max."""
    left = min((np.argmax(list(map(is_filled, sheet.row(n)))) for n in rows[:5]), default=0)
    last = {n: sheet.row(n)[left:] or [""] for n in reversed(rows[2:][-FOOTER:])}
    ends = list(takewhile(lambda n: _ways(last[n][0]) or set(last[n][1:]) <= {""}, last))
    columns = read_columns(sheet.columns(rows), None, sheet.decimal)[left:] if ends else []
    values, after_gap = np.transpose([column.values for column in columns]), False
    found: dict[int, str] = {}
    for n in reversed(ends if columns[1:] else []):
        name, i, after_gap = last[n][0], rows.index(n), after_gap or n - 1 not in sheet.records
        alone = is_word(name) and (columns[0].cells == name).sum() == 1  # so it names no class
        stray = alone and (after_gap or columns[0].numeric or len(last[n]) == 1)
        above = values[:i][~np.isin(rows[:i], list(found))]
        if stray or ((alone or not is_filled(name)) and _sums_up(name, values[i], above)):
            found[n] = "totals" if _ways(name) else "a note"
    return found


def _ways(name: object) -> list[Any]:
    """The statistics that a row of this name would hold."""
    word = folded(name).rstrip(" :.")
    return next((ways for names, ways in STATISTICS.items() if re.fullmatch(names, word)), [])


def _sums_up(name: object, row: np.ndarray, above: np.ndarray) -> bool:
    known = np.isfinite(row) & (np.isfinite(above).sum(axis=0) > 1)
    # Without a name it takes more to rule out a coincidence: more rows, numbers and digits.
    enough = known.any() if is_filled(name) else known.sum() > 1 and len(above) > 4
    found = [of(above[:, known], axis=0) for of in _ways(name) if enough]
    rounded = [[value.round(k) for k in range(0 if name else 2, 15)] for value in found]
    return any(np.isclose(value, row[known], 1e-9, 0).any(axis=0).all() for value in rounded)


def aligned(sheet: Any, header: int, rows: list[int], columns: list[np.ndarray]) -> list[str]:
    """The header of a text file, with each name above its own column."""
    if all(c.dtype.kind in "fi" for c in columns) or sheet.widths[header - 1] > len(columns):
        sheet.records[header] = re.sub(r"^# (?!of )", "", sheet.records[header])  # np.savetxt's
    names = sheet.row(header)
    named = max((j + 1 for j, name in enumerate(names) if is_filled(name)), default=1)
    wrong = [n for n in rows if sheet.widths[n - 1] > len(names) and any(sheet.row(n)[named:])]
    first = list(map(as_text, columns[0])) if len(wrong) == len(rows) else [""]
    counts = first == [str(i + 1) for i in range(len(first))]
    if len(columns) == len(names) + 1 and (counts or len(set(filter(is_word, first))) == len(rows)):
        return ["", *names]  # R writes no name above its row names
    if wrong or (sheet.separator == " " and named > len(columns)):
        n = (wrong or rows)[0]
        raise ValueError(
            f"Row {n} has {len(sheet.row(n))} cells but the header has {len(names)}; "
            "a cell that contains the separator must be in quotation marks."
        )
    return names


def name_columns(header: list[Any]) -> list[str]:
    """A distinct name for each column. Blank and repeated names get the column's letter."""
    names = [as_text(cell) for cell in header]
    uses = Counter(names)
    for j, name in enumerate(names):
        if not name or uses[name] > 1:
            names[j] = f"{name} ({letters(j)})" if name else f"column {letters(j)}"
    return names


def letters(j: int) -> str:
    """A spreadsheet's name for a column: 0 is A, and 26 is AA."""
    before, last = divmod(j, 26)
    return (letters(before - 1) if before else "") + ascii_uppercase[last]
