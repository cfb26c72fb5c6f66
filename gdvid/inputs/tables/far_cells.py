"""Sheets with a stray cell far from the rest. The reader would fill memory with the gap."""

import re
import zlib
from contextlib import suppress
from pathlib import PurePosixPath
from typing import BinaryIO
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

MOST_EMPTY_CELLS = 2_000_000
SPARSEST = 100  # cells in the sheet's rectangle for each that holds something
STATED_CORNER = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)([0-9]+)"')
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)([0-9]+)"[^>/]*>\s*<(?!/)')
BYTES_A_CELL = 50  # roughly, in a sheet's XML


def find_far_cells(file: BinaryIO) -> dict[str, str]:
    """Each such sheet's name, with its farthest cell. Only xlsx is looked into."""
    found = {}
    # Whatever is not a sound xlsx is left for the reader to open or to refuse.
    faults = BadZipFile, KeyError, ElementTree.ParseError, zlib.error, EOFError, RuntimeError
    with suppress(*faults), ZipFile(file) as archive:
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        paths = {
            link.get("Id"): str(PurePosixPath("/xl", link.attrib["Target"]))[1:] for link in links
        }
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            if cell := _far_cell(archive, paths[link]):
                found[sheet.attrib["name"]] = cell
    file.seek(0)
    return found


def _far_cell(archive: ZipFile, path: str) -> str | None:
    with archive.open(path) as sheet:
        stated = STATED_CORNER.search(sheet.read(4096))
    if stated and not _is_sparse(
        _area(*stated.groups()), archive.getinfo(path).file_size // BYTES_A_CELL
    ):
        return None
    # The stated size counts cells that are only coloured, and those do no harm.
    cells = FILLED_CELL.findall(archive.read(path))
    if not cells:
        return None
    lowest, widest = cells[-1], max(cells, key=lambda cell: (len(cell[0]), cell[0]))
    if not _is_sparse(_area(widest[0], lowest[1]), len(cells)):
        return None
    return b"".join(max(lowest, widest, key=lambda cell: _area(*cell))).decode()


def _area(letters: bytes, row: bytes) -> int:
    columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))
    return int(columns) * int(row)


def _is_sparse(area: int, cells: int) -> bool:
    return area > max(MOST_EMPTY_CELLS, SPARSEST * cells)
