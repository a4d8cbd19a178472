"""Bytes as text."""

from kg.errors import InvalidInput


def decode(data: bytes, where: object, encoding: str = "utf-8-sig", numbered: bool = True) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        place = f"{where}, line {line}" if numbered else where
        raise InvalidInput(f"{place}: not {error.encoding} text; save it as that") from None
    except LookupError:
        raise InvalidInput(f"unknown encoding {encoding!r}") from None
