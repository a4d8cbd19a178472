"""Telling a file's format, and cutting it into pieces that can be counted apart."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import msgspec
from lxml import etree

from kg.errors import InvalidInput, LimitExceeded
from kg.progress import say

from ..reading.folder import parse_xml
from ..reading.inputs import InputFile, naming_damage
from .tagsets import KNOWN

FORMATS = ("text", "jsonl", "csv", "xml", "vertical", "tagged", "conllu")
RAW = "raw"
_BY_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".xml": "xml", ".tei": "xml"} | {
    ".conllu": "conllu",
    ".vert": "vertical",
    ".vrt": "vertical",
}
_BLOCK = 1 << 20
_LARGEST_RECORD = 256 << 20
_TEXT_COLUMNS = ("text", "content", "body", "sentence")
_PARAGRAPHS = {"p", "l", "head", "u", "ab", "item", "s", "note", "quote", "cell", "div", "lg", "sp", "label"}
# A long text is cut at the last sentence end that fits, or failing that at the last space.
_FITTING = re.compile(r"\S.{0,2000}$|\S.{0,2000}[.?!](?= )|\S.{0,2000}(?= )|\S{1,2000}")


class Piece(NamedTuple):
    """Some of a file, from `line` on. Its `kind` is RAW, or one of the formats with tags."""

    kind: str
    text: str
    file: str = ""
    line: int = 1

    def where(self, offset: int) -> str:
        return f"{self.file}, line {self.line + offset}"


class Reading(msgspec.Struct, frozen=True):
    """How to read a user's files, where their names and contents don't say."""

    format: str | None = None
    column: str | None = None
    encoding: str = "utf-8-sig"


class NotText(InvalidInput):
    """The file is binary, such as a picture in a folder of texts."""


def raw_pieces(texts: Iterable[str]) -> Iterator[Piece]:
    """Yield texts on one line each, and short enough to parse in little memory."""
    return (Piece(RAW, piece) for text in texts for piece in _FITTING.findall(" ".join(text.split())))


def tag_separator(sample: str) -> str | None:
    items = sample.split()[:300]
    for separator in "/_|":
        tags = [item.rpartition(separator)[2].upper() for item in items if separator in item[1:]]
        if len(tags) > 0.8 * len(items) and not KNOWN.isdisjoint(tags):
            return separator
    return None


def pieces_of(file: InputFile, reading: Reading) -> Iterator[Piece]:
    blocks = _decoded(file, reading.encoding)
    first = next(blocks, "")
    blocks = chain([first], blocks)
    kind = reading.format or _BY_SUFFIX.get(file.suffix) or _sniff(first[:20_000], file.suffix)
    if not first.strip():
        kind = "text"
    if kind == "xml":
        yield from _xml(_whole(blocks, file.name), file.name)
    elif kind in ("jsonl", "csv"):
        lines = (line for block in _cut(blocks, ["\n"], file.name) for line in io.StringIO(block))
        yield from raw_pieces((_json_texts if kind == "jsonl" else _csv_texts)(lines, file.name, reading.column))
    elif kind == "text":
        for block in _cut(blocks, ["\n\n", ".\n", ". ", "\n", " ", ""], file.name):
            yield from raw_pieces(re.split(r"\n\s*\n", block))
    else:
        ends = {"conllu": ["\n\n"], "vertical": ["</s>\n", "\n\n", "\n"], "tagged": ["\n", " "]}[kind]
        line = 1
        for block in _cut(blocks, ends, file.name):
            yield Piece(kind, block, file.name, line)
            line += block.count("\n")


def _decoded(file: InputFile, encoding: str) -> Iterator[str]:
    decoder, line = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True), 1
    is_wide, is_first = "\0".encode(encoding).endswith(b"\0\0"), True
    while True:
        with naming_damage(file.name):
            data = file.content.read(_BLOCK)
        if is_first and not is_wide and (b"\0" in data[:8192] or data.startswith(b"%PDF")):
            raise NotText(f"{file.name} is not {encoding.removesuffix('-sig')} text")
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError as error:
            line += data.count(b"\n", 0, getattr(error, "start", 0))
            raise InvalidInput(
                f"{file.name}, line {line}: not {encoding.removesuffix('-sig')} text; give --encoding"
            ) from None
        yield text
        if not data:
            return
        line, is_first = line + text.count("\n"), False


def _cut(blocks: Iterable[str], ends: list[str], name: str) -> Iterator[str]:
    """Move the cuts between blocks back to the first of `ends` that each has."""
    held: list[str] = []
    for block in blocks:
        at = next((block.rfind(end) + len(end) for end in ends if end in block), 0) if len(block) > _BLOCK // 8 else 0
        if at:
            yield "".join([*held, block[:at]])
            held.clear()
        held.append(block[at:])
        _check_size(held, name)
    if rest := "".join(held):
        yield rest


def _whole(blocks: Iterable[str], name: str) -> str:
    return "".join(_cut(blocks, [], name))


def _check_size(held: list[str], name: str) -> None:
    if sum(map(len, held)) > _LARGEST_RECORD:
        raise LimitExceeded(f"{name} has a record or XML document of over {_LARGEST_RECORD >> 20} MB; split it")


def _sniff(sample: str, suffix: str) -> str:
    lines = [line for line in sample.split("\n")[:200] if line.strip()]
    rows = [line.split("\t") for line in lines if not line.startswith(("#", "<"))]
    if any(len(row) == 10 and row[0] == "1" for row in rows[:3]):
        return "conllu"
    is_tagged = [len(row) > 1 and " " not in row[0] for row in rows]
    if sum(is_tagged) > 0.8 * len(rows) and any(cell.upper() in KNOWN for row in rows for cell in row[1:]):
        return "vertical"
    if sample.lstrip().startswith(("<?xml", "<TEI", "<bncDoc")):
        return "xml"
    if suffix == ".json" or sample.lstrip().startswith('{"'):
        return "jsonl"
    return "csv" if suffix == ".tsv" else "tagged" if tag_separator(sample) else "text"


def _json_texts(lines: Iterable[str], name: str, column: str | None) -> Iterator[str]:
    lacking, has_text = dict[int, str](), False
    for number, line in enumerate(lines, 1):
        try:
            record = msgspec.json.decode(line) if line.strip() else ""
        except (msgspec.DecodeError, RecursionError) as error:
            raise InvalidInput(f"{name}, line {number}: not a line of JSON: {error}") from None
        if isinstance(record, dict):
            fields = list(record)
            if (place := _text_column(fields, column)) is None:
                lacking[number] = "" if lacking else ", ".join(fields)
                continue
            record, has_text = record[fields[place]], True
        if not isinstance(record, str | None):
            raise InvalidInput(f"{name}, line {number}: the text is not a string")
        yield record or ""
    for number, names in islice(lacking.items(), 1):
        if not has_text:
            raise InvalidInput(f"{name}, line {number}: choose the text's field with --column, from {names}")
        say(f"{name}: skipped {len(lacking):,} records without the text's field, the first at line {number}")


def _text_column(names: list[str], column: str | None) -> int | None:
    names = [name.strip().lower() for name in names]
    wanted = [column.strip().lower()] if column else _TEXT_COLUMNS
    return next((names.index(name) for name in wanted if name in names), None)


def _csv_texts(lines: Iterator[str], name: str, column: str | None) -> Iterator[str]:
    """The header is the first row that names the column, under whichever separator shows that name."""
    csv.field_size_limit(_LARGEST_RECORD)
    top = list(islice(lines, 20))
    headers = (
        (start, separator, place)
        for start, line in enumerate(top)
        for separator in sorted(",\t;|", key=line.count, reverse=True)
        if (place := _text_column(next(csv.reader([line], delimiter=separator), []), column)) is not None
    )
    if (found := next(headers, None)) is None:
        raise InvalidInput(
            f"{name}: choose the text's column by name with --column; the file begins {top[0].strip()!r:.200}"
        )
    start, separator, place = found
    reader = csv.reader(chain(top[start + 1 :], lines), delimiter=separator, strict=separator != "\t")
    try:
        yield from (row[place] for row in reader if len(row) > place)
    except csv.Error as error:
        raise InvalidInput(f"{name}, line {start + 1 + reader.line_num}: {error}; check its quotation marks") from None


def _xml(text: str, name: str) -> Iterator[Piece]:
    if re.search(r"<w\s[^>]*\b(c5|pos|type)=", text):
        yield Piece("tagged-xml", text, name)
        return
    root = parse_xml(text.encode(), name, "utf-8")
    etree.strip_elements(root, "{*}teiHeader", "{*}fw", "{*}del", with_tail=False)
    for element in root.iter("{*}*"):
        local = etree.QName(element).localname
        gap = "\n\n" if local in _PARAGRAPHS else " " if local == "lb" and element.get("break") != "no" else ""
        element.text, element.tail = (
            gap + (element.text or "").replace("\n", " "),
            gap + (element.tail or "").replace("\n", " "),
        )
    yield from raw_pieces(etree.tostring(root, method="text", encoding="unicode").split("\n\n"))
