"""Splitting a gloss into its definition and examples."""

import re

# Examples start at a quote after a separator. Any other quote belongs to the definition.
_OPENING = re.compile(r"""(?:[;:,.)]\s*|\s-+\s*|\s\s)(?=")""")
_QUOTED = re.compile(r'"([^"]*)"')
_LEAD_IN = re.compile(r"[\s;:,]*(?:(?<=[;,:] )(?:e\.g\.|as in)[,:]?)?[\s;:,]*$")


def split_gloss(gloss: str) -> tuple[str, tuple[str, ...]]:
    if '"' not in gloss:
        return gloss.strip("; "), ()
    start = _start_of_examples(gloss)
    definition, rest = _LEAD_IN.sub("", gloss[:start]), gloss[start:]
    # With a quote missing, pairing quotes would give the text between the examples.
    found = _QUOTED.findall(rest) if rest.count('"') % 2 == 0 else [text.strip(' ":') for text in rest.split(";")]
    return definition, tuple(dict.fromkeys(text.strip() for text in found if text.strip()))


def _start_of_examples(gloss: str) -> int:
    for match in _OPENING.finditer(gloss):
        before = gloss[: match.end()]
        if match[0].startswith(";") or (before.count("(") <= before.count(")") and before.count('"') % 2 == 0):
            return match.end()
    return len(gloss)


def join_gloss(definition: str, examples: tuple[str, ...]) -> str:
    return "; ".join([definition, *(f'"{example}"' for example in examples)])
