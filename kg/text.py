"""Bytes as text."""

from kg.errors import InvalidInput


def decode(data: bytes, where: object, encoding: str = "utf-8-sig") -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidInput(f"{where}, line {line}: not {error.encoding} text; save it as that") from None
