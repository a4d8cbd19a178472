"""Other tagsets as Penn tags: Brown, CLAWS 5 and 7 (the BNC's), TreeTagger's and Universal Dependencies'."""

import re
from collections.abc import Collection

# Each rule is a pattern for the start of a tag, and its Penn tag. The first that fits wins.
_RULES = {
    "claws": r"""NN2:NNS NN:NN NP:NNP AJ0|JJ$:JJ AJC|JJR:JJR AJS|JJT:JJS AVP|RP:RP AV0|XX|R:RB VM:MD V.[BI0]:VB
        VB[MR]$:VBP V.D:VBD V.G:VBG V.N:VBN V.Z:VBZ PR[PF]|I:IN PNQ|DTQ|DDQ|CST:WDT DPS|APP:PRP$ PN|PP|EX:PRP
        AT|D:DT CRD|ORD|M:CD CJC|CC:CC TO:TO POS|GE:POS PUN|[.?!]:.""",
    "brown": r"""(NN|NP)S?\$:PRP$ NNS:NNS NN|NR:NN NP:NNP JJR:JJR JJ[ST]:JJS JJ:JJ RP:RP RB|QL|\*:RB MD:MD
        VBZ|BEZ|HVZ|DOZ:VBZ VBD|BED|HVD|DOD:VBD VBG|BEG|HVG:VBG VBN|BEN|HVN:VBN BE[MR]:VBP VB|BE|HV|DO:VB IN:IN
        WP[SO]|WDT:WDT PP\$:PRP$ P[PN]|EX:PRP AT|DT|A[BP]:DT [CO]D:CD CC:CC TO:TO \.:.""",
    "universal": r"""NOUN:NNS PROPN:NNP ADJ:JJ ADV:RB VERB|AUX:VBD ADP:IN PRON:PRP DET:DT NUM:CD C?CONJ:CC
        PRT:RP PART:TO PUNCT|\.:.""",
    "penn": r"""NPS?$:NNP PP$:PRP PP[$Z]:PRP$ V[VH]$:VB V[VH]D:VBD V[VH]G:VBG V[VH]N:VBN V[VH]P:VBP
        V[VH]Z:VBZ SENT:.""",
}
_MARKS = {
    "claws": {"NN1", "NN2", "AT0", "AJ0", "VVD", "VVZ", "NP0", "NP1"},
    "brown": {"AT", "BEZ", "BEDZ", "PPS", "PPSS", "PPO", "HVZ", "CS", "NN-TL"},
    "universal": {"NOUN", "VERB", "DET", "ADJ", "PUNCT"},
    "penn": {"DT", "NN", "NNS", "NNP", "JJ", "VBD", "VBZ", "VBP", "SENT"},
}
KNOWN = frozenset().union(*_MARKS.values())


def as_penn(tags: Collection[str]) -> dict[str, str]:
    """Tell the tagset from its tags, and map each. UD's tags don't show inflection, so all count as inflected."""
    present = {tag.upper() for tag in tags}
    # TreeTagger shares its verb tags with CLAWS, and Brown most of its tags with Penn.
    name = next(
        (name for name, marks in _MARKS.items() if marks & present and not (name == "claws" and "SENT" in present)),
        "penn",
    )
    rules = [rule.rpartition(":") for rule in _RULES[name].split()]
    return {
        tag: next(
            (penn for pattern, _, penn in rules if re.match(pattern, tag.upper())),
            tag.upper() if name == "penn" else "SYM",
        )
        for tag in tags
    }
