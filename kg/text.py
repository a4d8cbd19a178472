"""Bytes as text, and text as rows."""

import csv
import io

from kg.errors import InvalidInput


def decode(data: bytes, where: object, encoding: str = "utf-8-sig", numbered: bool = True, advice: str = "") -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        place = f"{where}, line {line}" if numbered else where
        raise InvalidInput(f"{place}: not {error.encoding} text; save it as that{advice}") from None
    except LookupError:
        raise InvalidInput(f"unknown encoding {encoding!r}") from None


def delimited_rows(text: str, separator: str, name: object) -> list[tuple[int, list[str]]]:
    """Give each row with the number of the line that it starts on."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append((line, row))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InvalidInput(f"{name}, line {line}: {error}; check its quotation marks") from None
    return rows
