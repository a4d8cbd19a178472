"""Reading PropBank 1.0: frames/*.xml, and prop.txt for frequencies."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from pathlib import PurePosixPath

from lxml import etree

from kg.lexicon.words import normalize
from kg.records import Argument, Example, Frameset, Role, VerbNetRole

from ..loader import Job
from ..verbnet import classes_numbered

Element = etree._Element
_ROLESET_NUMBER = re.compile(r"\.\d+$")


def _text(element: Element) -> str:
    return " ".join(etree.tostring(element, method="text", encoding="unicode", with_tail=False).split())


def _notes(elements: Iterable[Element]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for element in elements for text in map(_text, element.iterfind("note")) if text))


def _role_name(element: Element) -> str:
    """Give ARG0, ARGA or ARGM-LOC."""
    number, function = element.get("n", "").strip().upper(), element.get("f", "").strip().upper()
    return f"ARGM-{function}" if number == "M" and function else f"ARG{number}"


class FrameReader:
    def __init__(self, job: Job) -> None:
        self._folder = job.data["propbank"]
        self._out = job.out
        self._classes = cache(partial(classes_numbered, names=job.parts["verbnet"].strings("classes.keys").all))

    def read(self) -> dict[str, Frameset]:
        found = [
            (self._folder.attribute(file, element, "id").lower(), file, element)
            for file in self._folder.matching("frames/*.xml")
            for element in self._folder.xml(file).iterfind("predicate/roleset")
        ]
        # Where two files define one id, the file of that name keeps it.
        found.sort(key=lambda item: _ROLESET_NUMBER.sub("", item[0]) != PurePosixPath(item[1]).stem)
        declared = {name for name, _, _ in found}
        frequencies = self._frequencies(declared)
        framesets: dict[str, Frameset] = {}
        for name, file, element in found:
            if name in framesets:
                name = self._second_name(name, file, element, declared)
            framesets[name] = self._frameset(name, file, element, frequencies[name])
        return dict(sorted(framesets.items()))

    def _second_name(self, name: str, file: str, element: Element, taken: set[str]) -> str:
        other = f"{PurePosixPath(file).stem}.{name.rpartition('.')[2]}".lower()
        while other in taken:
            other += "b"
        taken.add(other)
        self._out.report("id defined twice", f"{file}, line {element.sourceline}", f"{name}, loaded as {other}")
        return other

    def _frequencies(self, declared: set[str]) -> Counter[str]:
        frequencies: Counter[str] = Counter()
        with self._folder.lines("prop.txt") as rows:
            for number, row in rows:
                name = row.split()[4].lower()
                if name in declared:
                    frequencies[name] += 1
                elif name.endswith(".xx"):  # PropBank's own mark for "not disambiguated"
                    self._out.counts["instances with no roleset"] += 1
                else:
                    self._out.report("instance of an unknown roleset", f"prop.txt, line {number}", name)
        self._out.counts["instances"] = frequencies.total()
        return frequencies

    def _frameset(self, name: str, file: str, element: Element, frequency: int) -> Frameset:
        predicate = next(element.iterancestors())
        written = self._folder.attribute(file, predicate, "lemma")
        lemma = normalize(_ROLESET_NUMBER.sub("", written))
        if _ROLESET_NUMBER.search(written):
            self._out.report(
                "id given as a lemma", f"{file}, line {predicate.sourceline}", f"{written}, read as {lemma}"
            )
        numbers = tuple(dict.fromkeys(number for number in element.get("vncls", "").split() if number != "-"))
        for number in numbers:
            if not self._classes(number):
                self._out.report("VerbNet class not found", f"{file}, line {element.sourceline}", number)
        return Frameset(
            name=name,
            lemma=lemma,
            definition=" ".join(element.get("name", "").split()),
            roles=tuple(self._role(role) for role in element.iterfind("roles/role")),
            examples=tuple(self._example(example, file) for example in element.iterfind("example")),
            verbnet_numbers=numbers,
            verbnet_classes=tuple(dict.fromkeys(name for number in numbers for name in self._classes(number))),
            frequency=frequency,
            notes=_notes([*reversed(list(element.iterancestors())), element, *element.iterfind("roles")]),
            source=self._out.name,
            iri=self._out.address(name),
        )

    def _role(self, element: Element) -> Role:
        links = dict.fromkeys((link.get("vncls", ""), link.get("vntheta", "")) for link in element.iterfind("vnrole"))
        return Role(
            _role_name(element),
            " ".join(element.get("descr", "").split()),
            tuple(VerbNetRole(number, role, self._classes(number)) for number, role in links),
            element.get("f") or None,
        )

    def _example(self, element: Element, file: str) -> Example:
        arguments = []
        for child in element.iterchildren("arg", "rel"):
            role = "rel" if child.tag == "rel" else _role_name(child)
            if role == "ARG":
                self._out.report("argument with no number", f"{file}, line {child.sourceline}", _text(child))
            arguments.append(Argument(role, child.get("f") or None, _text(child)))
        # "ns" stands for "not specified".
        features = [f"{k!s}={v!s}" for i in element.iterfind("inflection") for k, v in sorted(i.items()) if v != "ns"]
        text = " ".join(map(_text, element.iterfind("text")))
        return Example(element.get("name", ""), text, tuple(arguments), " ".join(features) or None, _notes([element]))
