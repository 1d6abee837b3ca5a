"""Excel and OpenDocument files → sheets."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from svmbook.table.files import LIMITS, check_size
from svmbook.table.layout import Sheet
from svmbook.table.text import find, is_filled


def read_workbook(content: bytes, wanted: str | int | None) -> tuple[list[Sheet], list[str]]:
    """The wanted sheet, or else each visible one; and the names of all."""
    try:
        if content.startswith(b"PK"):
            _check_archive(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        chosen = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        if wanted is not None:
            is_place = isinstance(wanted, int) and 0 <= wanted < len(names)
            chosen = [names[int(wanted) if is_place else find(wanted, names, "sheet")]]
        merges = b"opendocument" not in content[:100]  # calamine cannot list them for .ods
        return [_sheet(book, name, merges) for name in chosen or names], names
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"The file cannot be opened as a workbook ({error}).") from None


def _sheet(book: CalamineWorkbook, name: str, merges: bool) -> Sheet:
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
    check_size(sheet.height * sheet.width, "cells")
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        for row in rows[top + 1 : bottom + 1]:  # a label merged down belongs to each row
            row[left : left + 1] = rows[top][left : left + 1]
    return Sheet({n: row for n, row in enumerate(rows, 1) if any(map(is_filled, row))}, name)


def _check_archive(archive: zipfile.ZipFile) -> None:
    """Measure each sheet before loading it: one stray cell far away would fill the memory."""
    if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise ValueError("The file is a zip archive; unpack it, and open the table inside.")
    check_size(sum(part.file_size for part in archive.infolist()), "bytes when unpacked")
    for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
        part, height, width = archive.open(name), 0, 0
        xml = part.read(4_000_000)
        stated = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', xml)
        if stated and _column_number(stated[1]) * int(stated[2]) <= LIMITS["cells"]:
            continue
        while xml:  # the stated size counts cells that are only formatted, so find the filled ones
            last_rows = dict(re.findall(rb'c r="([A-Z]+)(\d+)"[^>/]*><(?!/)', xml))
            for column, row in last_rows.items():
                height, width = max(height, int(row)), max(width, _column_number(column))
            check_size(height * width, "cells")
            xml = part.read(4_000_000)


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
