"""WordNet's relations, under their names in the Global WordNet schema."""

from kg.errors import unknown_choice

BY_POINTER = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#p": "holo_part",
    "#s": "holo_substance",
    "%m": "mero_member",
    "%p": "mero_part",
    "%s": "mero_substance",
    "=": "attribute",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "&": "similar",
    "$": "verb_group",
    ";c": "domain_topic",
    ";r": "domain_region",
    ";u": "exemplifies",
    "-c": "has_domain_topic",
    "-r": "has_domain_region",
    "-u": "is_exemplified_by",
    "!": "antonym",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
}
BETWEEN_SENSES_ONLY = frozenset({"antonym", "derivation", "pertainym", "participle"})
UNIONS = {
    "broader": ("hypernym", "instance_hypernym"),
    "narrower": ("hyponym", "instance_hyponym"),
    "meronym": ("mero_member", "mero_part", "mero_substance"),
    "holonym": ("holo_member", "holo_part", "holo_substance"),
}
NLTK_NAMES = {
    "member_holonym": "holo_member",
    "part_holonym": "holo_part",
    "substance_holonym": "holo_substance",
    "member_meronym": "mero_member",
    "part_meronym": "mero_part",
    "substance_meronym": "mero_substance",
    "entailment": "entails",
    "also_see": "also",
    "similar_to": "similar",
    "topic_domain": "domain_topic",
    "region_domain": "domain_region",
    "usage_domain": "exemplifies",
    "in_topic_domain": "has_domain_topic",
    "in_region_domain": "has_domain_region",
    "in_usage_domain": "is_exemplified_by",
    "derivationally_related_form": "derivation",
}
_MEANINGS: dict[str, tuple[str, ...]] = (
    {name: (name,) for name in BY_POINTER.values()} | UNIONS | {alias: (name,) for alias, name in NLTK_NAMES.items()}
)


def relations_named(name: str) -> tuple[str, ...]:
    """Give the stored relations that a name stands for, in the singular or the plural."""
    key = str(name).strip().lower().replace("-", "_").replace(" ", "_")
    if meaning := _MEANINGS.get(key) or _MEANINGS.get(key.removesuffix("s")):
        return meaning
    raise unknown_choice("relation", name, [*BY_POINTER.values(), *UNIONS])
