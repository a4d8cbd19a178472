"""SPARQL's tokens, in one pass. Whatever fits no other kind is a one-character `mark`."""

import re
from typing import NamedTuple

_NAME = r"[\w\u00b7\u0300-\u036f\u203f\u2040-]"
_LOCAL = rf"(?:{_NAME}|:|%[0-9A-Fa-f]{{2}}|\\[_~.!$&'()*+,;=/?#@%-])"
_TOKEN = re.compile(
    rf"""
      (?P<space>[ \t\r\n]+|\#[^\r\n]*)
    | (?P<variable>[?$][\w\u00b7\u0300-\u036f\u203f\u2040]+)
    | (?P<iri><(?:[^<>"{{}}|^`\\\x00-\x20]|\\[uU])*+>)
    | (?P<string>
          \"\"\"(?:\"{{0,2}}(?:[^"\\]|\\.))*+\"\"\" | '''(?:'{{0,2}}(?:[^'\\]|\\.))*+'''
        | "(?:[^"\\\r\n]|\\.)*+" | '(?:[^'\\\r\n]|\\.)*+')
    | (?P<language>@[A-Za-z]+(?:--?[A-Za-z0-9]+)*)
    | (?P<blank>_:{_NAME}+(?:\.+{_NAME}+)*)
    | (?P<number>(?:[0-9]+\.[0-9]*|\.?[0-9]+)[eE][+-]?[0-9]+|[0-9]*\.[0-9]+|[0-9]+)
    | (?P<name>(?:[^\W\d_]{_NAME}{{0,99}}+(?:\.{{1,9}}{_NAME}{{1,99}}+){{0,9}}+)?:(?:(?!-){_LOCAL}+(?:\.+{_LOCAL}+)*)?)
    | (?P<word>\w+)
    | (?P<mark>\^\^|&&|\|\||[<>!]=|.)
    """,
    re.VERBOSE | re.DOTALL,
)
NESTING = {"(": 1, "{": 1, "[": 1, ")": -1, "}": -1, "]": -1}


class Token(NamedTuple):
    kind: str
    text: str
    start: int


def tokenize(query: str) -> list[Token]:
    return [
        Token(match.lastgroup or "", match.group(), match.start())
        for match in _TOKEN.finditer(query)
        if match.lastgroup != "space"
    ]
