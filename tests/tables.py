"""Writing tables as people and spreadsheets do."""

import csv
import io

import openpyxl
import xlwt


def text(rows, separator=",", decimal=".", end="\r\n"):
    written = io.StringIO()
    cells = ([str(c).replace(".", decimal) if isinstance(c, float) else c for c in row] for row in rows)
    csv.writer(written, delimiter=separator, lineterminator=end).writerows(cells)
    return written.getvalue()


def aligned(rows, gap=2):
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = ("".join(str(c).rjust(w + gap) for c, w in zip(row, widths, strict=True)) for row in rows)
    return "\n".join(lines)


def xlsx(*sheets, merged=(), corner=(0, 0)):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        for down, row in enumerate(rows, 1 + corner[0]):
            for across, cell in enumerate(row, 1 + corner[1]):
                sheet.cell(down, across, None if cell == "" else cell)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def xls(rows):
    book, saved = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("a")
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            sheet.write(down, across, cell)
    book.save(saved)
    return saved.getvalue()
