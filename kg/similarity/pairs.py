"""Reading a table of pairs as people save one: CSV or TSV, with or without a header, title and other columns."""

import re
from collections import Counter
from typing import NamedTuple

from kg.errors import InvalidInput
from kg.text import delimited_rows

_SEPARATORS = "\t,;|"
_SAMPLE_ROWS = 200
_NUMBER = re.compile(r"[-+]?[\d.,]*\d(?:e[-+]?\d+)?%?", re.IGNORECASE)
_COLUMN_NAME = r"(?:word|term|synset|sense|lemma|concept|item|noun|verb|w|s)[ _.-]?"
_FIRST = re.compile(rf"a|source|{_COLUMN_NAME}(?:1|a|one)")
_SECOND = re.compile(rf"b|target|{_COLUMN_NAME}(?:2|b|two)")
_SEPARATOR_HINT = re.compile(r"sep=(.)\r?\n")


class PairTable(NamedTuple):
    """`lines` gives each row's line in the file, and `notes` say which lines were not taken for pairs."""

    separator: str
    header: list[str] | None
    rows: list[list[str]]
    columns: tuple[int, int]
    notes: list[str]
    lines: list[int]

    def pairs(self) -> list[tuple[str, str]]:
        first, second = self.columns
        return [(row[first].strip(), row[second].strip()) for row in self.rows]

    def numeric_columns(self) -> list[int]:
        return sorted(_numeric_columns(self.rows[:_SAMPLE_ROWS]))


def read_pairs(
    text: str, name: str, columns: str | None = None, has_header: bool | None = None, may_have_labels: bool = False
) -> PairTable:
    """If the table `may_have_labels`, columns with a few values, such as a part of speech, are passed over."""
    if not text.strip():
        raise InvalidInput(f"{name} is empty")
    separator = _separator(text, name)
    numbered = [(line, row) for line, row in delimited_rows(text, separator, name) if any(map(str.strip, row))]
    start, header = _find_start([row for _, row in numbered[:_SAMPLE_ROWS]], columns, has_header)
    notes = [f"{name}, line {line}: read as a title, not a pair" for line, _ in numbered[:start]]
    body = numbered[start + (header is not None) :]
    chosen = _columns(header, [row for _, row in body[:_SAMPLE_ROWS]], columns, name, may_have_labels)
    width = max(len(header or ()), max(chosen) + 1, *(len(row) for _, row in body))
    padded = [row if len(row) == width else row + [""] * (width - len(row)) for _, row in body]
    header = header and header + [""] * (width - len(header))
    return PairTable(separator, header, padded, chosen, notes, [line for line, _ in body])


def _separator(text: str, name: str) -> str:
    """Take the separator that splits the most lines. A space counts only where no other does."""
    if hint := _SEPARATOR_HINT.match(text):
        return hint[1]
    lines = [re.sub(r'"[^"]*"', "x", line) for line in text[:100_000].splitlines() if line.strip()][:_SAMPLE_ROWS]
    # A comma between digits is a decimal mark.
    lines = [re.sub(r"(?<=[;\t ]\d),(?=\d)", "", line) for line in lines]
    split = {separator: sum(separator in line for line in lines) for separator in _SEPARATORS}
    best = max(split, key=split.__getitem__)
    if 2 * split[best] >= len(lines):
        return best
    widths = {sum(not _NUMBER.fullmatch(cell) for cell in line.split()) for line in lines[len(lines) // 2 :]}
    if split[best] and widths != {2}:
        return best
    if widths == {2}:
        return " "
    raise InvalidInput(f"{name}: can't tell the two words of a pair apart; separate them with a tab or a comma")


def _named_columns(row: list[str]) -> tuple[int, int] | None:
    names = [cell.strip().lower() for cell in row]
    first, second = ([i for i, name in enumerate(names) if pattern.fullmatch(name)] for pattern in (_FIRST, _SECOND))
    return (first[0], second[0]) if first and second else None


def _find_start(rows: list[list[str]], columns: str | None, has_header: bool | None) -> tuple[int, list[str] | None]:
    """Give the place of the first row after any title, and that row if it is a header."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    start = next((i for i, count in enumerate(filled) if count >= 2 and not rows[i][0].startswith("#")), 0)
    if has_header is False or not rows:
        return start, None
    wanted = {
        name.strip().lower() for name in (columns or "").split(",") if name.strip() and not name.strip().isdigit()
    }
    for i, row in enumerate(rows[start : start + 5], start):
        if wanted <= {cell.strip().lower() for cell in row} if wanted else _is_header(row, is_first=i == start):
            return i, row
    numeric = _numeric_columns(rows[start + 1 :])
    labels_numbers = any(i < len(rows[start]) and re.search(r"[^\W\d]{3}", rows[start][i]) for i in numeric)
    return start, rows[start] if has_header or labels_numbers else None


def _is_header(row: list[str], is_first: bool) -> bool:
    """*a, b* are words too, so they make a header only in the first row."""
    named = _named_columns(row)
    if named is None or any(_NUMBER.fullmatch(cell.strip()) for cell in row):
        return False
    return is_first or row[named[0]].strip().lower() not in ("a", "source")


def _numeric_columns(rows: list[list[str]]) -> set[int]:
    cells = [(i, cell.strip()) for row in rows for i, cell in enumerate(row) if cell.strip()]
    filled, numbers = Counter(i for i, _ in cells), Counter(i for i, cell in cells if _NUMBER.fullmatch(cell))
    return {i for i in numbers if 2 * numbers[i] > filled[i]}


def _columns(
    header: list[str] | None, rows: list[list[str]], given: str | None, name: str, may_have_labels: bool
) -> tuple[int, int]:
    if given is not None:
        names = [cell.strip().lower() for cell in header or ()]
        wanted = [part.strip().lower() for part in given.split(",")]
        found = [names.index(part) if part in names else int(part) - 1 if part.isdecimal() else -1 for part in wanted]
        if len(found) != 2 or not all(0 <= i < max(map(len, [names, *rows])) for i in found):
            raise InvalidInput(
                f"{name}: --columns needs two of its columns, by name or by number from 1; got {given!r}"
            )
        return found[0], found[1]
    if named := header and _named_columns(header):
        return named
    worded = sorted({i for row in rows for i, cell in enumerate(row) if cell.strip()} - _numeric_columns(rows))
    if may_have_labels and len(worded) > 2:
        variety = {i: len({row[i] for row in rows if i < len(row)}) for i in worded}
        worded = sorted(sorted(worded, key=lambda i: -variety[i])[:2])
    if len(worded) == 2:
        return worded[0], worded[1]
    if not rows:
        return 0, 1
    advice = "" if may_have_labels else "; choose two with --columns, such as --columns 1,2"
    raise InvalidInput(f"{name}: two columns must hold words, and {len(worded)} do{advice}")
