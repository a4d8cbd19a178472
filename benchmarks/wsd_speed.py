"""Speed of disambiguation on one core, on Brown text that no earlier call has seen, and beside pywsd.

"Parsing aside" times everything from a parsed spaCy Doc to the records. pywsd's `disambiguate` runs with its defaults,
if it and its data are there.
"""

import re

from _harness import DATA, row, seconds
from threadpoolctl import threadpool_limits

import kg
from kg.loaders.folder import Folder
from kg.wsd.records import METHODS

kb = kg.open()
brown = Folder(next((DATA / "corpora").glob("brown*")))
sentences = (
    re.sub(r"/\S+", "", line).strip()
    for file in brown.matching("c[a-r][0-9][0-9]")
    for line in brown.text(file).splitlines()
)
unseen = filter(None, sentences)


def fresh(count):
    return [next(unseen) for _ in range(count)]


def parsed(count):
    from spacy.tokens import Doc

    return Doc.from_docs(list(kb.parser._nlp.pipe(fresh(count), disable=["ner"])), exclude=["tensor"])


kb.disambiguate("Load the libraries first.")
threadpool_limits(1)
for method in METHODS:
    kb.disambiguate(parsed(1500 if method == "disjunct" else 300), method)
    cells = [method]
    for count in (200, 2000):
        doc = parsed(count)
        elapsed = seconds(lambda doc=doc, method=method: kb.disambiguate(doc, method), runs=1)
        cells += [f"{len(doc) / elapsed:,.0f} tokens/s, {count / elapsed:,.0f} sentences/s"]
    row(cells)
text = fresh(1000)
row(["roles, end to end", f"{len(text) / seconds(lambda: kb.roles(' '.join(text)), runs=1):,.0f} sentences/s"])

import nltk  # noqa: E402

nltk.data.path.append(str(DATA))
try:
    from pywsd import disambiguate

    disambiguate("Load the libraries first.")
except Exception as error:
    print(f"pywsd can't run: {error}")
else:
    text = fresh(100)
    theirs, ours = (
        seconds(lambda f=f: [f(sentence) for sentence in text], runs=1) for f in (disambiguate, kb.disambiguate)
    )
    row(
        [
            "end to end, a sentence a call",
            f"{100 / ours:.0f} sentences/s",
            f"pywsd {100 / theirs:.1f}",
            f"{theirs / ours:.0f}x",
        ]
    )
