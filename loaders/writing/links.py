"""Writing links between senses, groups, framesets, classes and frames, and between their roles."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any
from urllib.parse import quote

from kg.senses.catalogue import SHELVES, Item, loose, number_of
from kg.senses.records import FRAME, FRAMESET, GROUP, MANUAL, VERB_CLASS, Frameset, Role, RoleLink, Step
from kg.snapshot import Part

from .terms import DCT, KG, PMO, A, string, within
from .writer import PartWriter

_INTO = {GROUP: KG.inGroup, FRAMESET: KG.inFrameset, VERB_CLASS: KG.inVerbClass, FRAME: KG.inFrame}


def role_node(owner: str, role: str) -> str:
    return within(owner, quote(role, safe=""))


class Linker:
    """States a part's links as triples, and keeps them for `kb.links` under both of their ends."""

    def __init__(self, out: PartWriter) -> None:
        self._out = out
        self._steps: dict[str, dict[Step, None]] = defaultdict(dict)
        self._roles: dict[str, dict[RoleLink, None]] = defaultdict(dict)

    def node(self, item: Item) -> str:
        return self._out.node(item.name, item.resource)

    def join(self, a: Item, b: Item, source: str, method: str) -> bool:
        """Keep a link for look-ups, and tell whether it is new."""
        is_new = Step(*b, source, method) not in self._steps[a.path]
        self._steps[a.path][Step(*b, source, method)] = self._steps[b.path][Step(*a, source, method)] = None
        return is_new

    def link(self, a: Item, b: Item, method: str = MANUAL, through: Item | None = None) -> None:
        """Say that `a` lies in `b`, or that it replaces a `b` of its own kind."""
        if self.join(a, b, self._out.name, method):
            self._out.add(self.node(a), (DCT.replaces if a.kind == b.kind else _INTO[b.kind], self.node(b)))
            mapping = self._mapping(PMO.Mapping, self.node(a), self.node(b), method)
            self._out.add(mapping, *((KG.verbClass, self.node(item)) for item in [through] if item))
            self._out.counts[f"{'' if method == MANUAL else method + ' '}links from {a.kind} to {b.kind}"] += 1

    def link_roles(self, frameset: Frameset, role: Role, target: Item, target_role: str, method: str = MANUAL) -> None:
        own, kind, resource, name = Item(FRAMESET, frameset.source, frameset.name), *target
        about = frameset.name, frameset.source, role.name, role.description
        link = RoleLink(*about, kind, name, resource, target_role, self._out.name, method)
        if link not in self._roles[own.path]:
            self._roles[own.path][link] = self._roles[target.path][link] = None
            ends = role_node(self.node(own), role.name), role_node(self.node(target), target_role)
            self._mapping(PMO.SemanticRoleMapping, *ends, method)
            self._out.counts[f"{'' if method == MANUAL else method + ' '}role links to a {kind}"] += 1

    def _mapping(self, kind: str, a: str, b: str, method: str) -> str:
        out, ends = self._out, f"{a} {b}".replace(self._out.base_iri, "")
        node = out.node(f"link-{hashlib.sha256(ends.encode()).hexdigest()[:12]}")
        out.add(a, (KG.link, node))
        out.add(
            node, (A, kind), (PMO.item, a), (PMO.item, b), (DCT.source, out.source_node()), (KG.method, string(method))
        )
        return node

    def save(self) -> None:
        self._out.save_table("links", {path: list(steps) for path, steps in self._steps.items()})
        self._out.save_table("role_links", {path: list(links) for path, links in self._roles.items()})


def top_of(number: str) -> str:
    """Give 51.1 for its subclass 51.1-1."""
    return number.partition("-")[0]


class Targets:
    """The classes of a VerbNet or the frames of a FrameNet, found by the names that other resources give them."""

    def __init__(self, kind: str, part: Part) -> None:
        self.kind, self.part = kind, part
        self.table = part.table(SHELVES[kind].table, SHELVES[kind].record)  # type: ignore[var-annotated]
        self._names = {self._key(name): name for name in self.table.keys.all}
        self.find, self.roles = cache(self._find), cache(self._roles)

    def _key(self, name: str) -> str:
        return number_of(name.strip()) if self.kind == VERB_CLASS else loose(name)

    def _find(self, written: str) -> tuple[Item, ...]:
        """A subclass that is gone falls back on its class, and a class that was split gives its heirs."""
        key = self._key(written)
        keys: Iterable[str] = [key] if key in self._names else []
        if not keys and self.kind == VERB_CLASS:
            top = top_of(key)
            keys = (
                [top] if top in self._names else [k for k in self._names if k == top_of(k) and k.startswith(f"{top}.")]
            )
        return tuple(Item(self.kind, self.part.name, self._names[own]) for own in keys)

    def _roles(self, name: str) -> dict[str, str]:
        record: Any = self.table.get(name)
        return {loose(role.name): role.name for role in (record.roles if self.kind == VERB_CLASS else record.elements)}
