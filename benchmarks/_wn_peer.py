"""The `wn` library, loaded with the same noun hierarchy as LexKG has."""

from pathlib import Path

import wn
import wn.ic
import wn.similarity
from _harness import DATA
from lxml import etree

import kg
from kg.loaders.reading.folder import Folder

HEADER = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">\n'
_RELATIONS = ("hypernym", "instance_hypernym")


class WnPeer:
    def __init__(self, kb: kg.KnowledgeBase, folder: str) -> None:
        self._kb = kb
        wn.config.data_directory = folder
        root = etree.Element("LexicalResource")
        lexicon = etree.SubElement(root, "Lexicon", id="p", label="p", language="en", email="", license="", version="1")
        rows = list(kb.wordnet.synsets.values())
        for row in rows:
            if row.pos in "nv":
                synset = etree.SubElement(lexicon, "Synset", id=self._id(row), ili="", partOfSpeech=row.pos)
                for name in _RELATIONS:
                    for target in row.relations.get(name, ()):
                        etree.SubElement(synset, "SynsetRelation", relType=name, target=self._id(rows[target]))
        path = Path(folder) / "peer.xml"
        path.write_text(HEADER + etree.tostring(root, encoding="unicode", pretty_print=True))
        wn.add(path, progress_handler=None)
        self._wordnet = wn.Wordnet("p:1")
        files = Folder(next(place for place in DATA.glob("corpora/wordnet_ic*") if place.suffix != ".xml"))
        path.write_bytes(files.read("ic-brown-add1.dat"))  # wn fails on a count of zero
        ic = wn.ic.load(path, self._wordnet)
        self.measures = {
            "path": wn.similarity.path,
            "lch": lambda a, b: wn.similarity.lch(a, b, 19),
            "wup": wn.similarity.wup,
            "lcs": lambda a, b: a.lowest_common_hypernyms(b),
            "res": lambda a, b: wn.similarity.res(a, b, ic),
            "lin": lambda a, b: wn.similarity.lin(a, b, ic),
            "jcn": lambda a, b: wn.similarity.jcn(a, b, ic),
        }

    @staticmethod
    def _id(synset: kg.Synset) -> str:
        return f"p-{synset.offset:08d}-{synset.pos}"

    def pairs(self, named: list[tuple[str, str]]) -> list[list[wn.Synset]]:
        return [[self._wordnet.synset(self._id(self._kb.synset(name))) for name in pair] for pair in named]
