"""A roleset in PreMOn's vocabulary."""

from urllib.parse import quote

from kg.records import Example, Frameset, Role

from ..loader import Job
from ..terms import KG, ONTOLEX, PMO, PMOPB, RDF, RDFS, SKOS, A, english, integer, iri, string, within
from ..writer import PartWriter

_PREMON = "http://premon.fbk.eu/resource/pb17-"


def write_frameset(frameset: Frameset, job: Job) -> None:
    out, node, verbnet = job.out, iri(frameset.iri), job.parts["verbnet"].name
    out.add(job.entries.node(frameset.lemma, "v"), (ONTOLEX.evokes, node))
    out.add(
        node,
        (A, PMOPB.Roleset),
        (KG.name, string(frameset.name)),
        (SKOS.definition, english(frameset.definition)),
        (SKOS.closeMatch, iri(_PREMON + quote(frameset.name))),
        *((KG.verbClassNumber, string(number)) for number in frameset.verbnet_numbers),
        *((KG.inVerbClass, out.node(name, verbnet)) for name in frameset.verbnet_classes),
        *((SKOS.note, english(note)) for note in frameset.notes),
    )
    out.add_frequency(node, frameset.frequency)
    role_nodes: dict[str, str] = {}
    for place, role in enumerate(frameset.roles, 1):
        role_node = within(node, quote(role.name, safe="") + (f"-{place}" if role.name in role_nodes else ""))
        role_nodes.setdefault(role.name, role_node)
        out.add(node, (PMO.semRole, role_node))
        _write_role(role, role_node, out, verbnet)
    for number, example in enumerate(frameset.examples, 1):
        example_node = within(node, f"example-{number}")
        out.add(node, (PMO.example, example_node))
        _write_example(example, example_node, role_nodes, out)


def _write_role(role: Role, node: str, out: PartWriter, verbnet: str) -> None:
    out.add(
        node, (A, PMOPB.SemanticRole), (KG.roleName, string(role.name)), (SKOS.definition, english(role.description))
    )
    if role.function:
        out.add(node, (KG.function, string(role.function)))
    for number, link in enumerate(role.verbnet_roles, 1):
        link_node = f"{node[:-1]}-verbnet-{number}>"
        out.add(node, (KG.verbNetRole, link_node))
        out.add(
            link_node,
            (KG.thematicRole, string(link.role)),
            (KG.verbClassNumber, string(link.number)),
            *((KG.verbClass, out.node(name, verbnet)) for name in link.verbnet_classes),
        )


def _write_example(example: Example, node: str, role_nodes: dict[str, str], out: PartWriter) -> None:
    out.add(node, (A, PMO.Example), (RDF.value, english(example.text)))
    out.add(node, *((SKOS.note, english(note)) for note in example.notes))
    if example.name:
        out.add(node, (RDFS.comment, english(example.name)))
    if example.inflection:
        out.add(node, (KG.inflection, string(example.inflection)))
    for number, argument in enumerate(example.arguments, 1):
        argument_node = f"{node[:-1]}-{number}>"
        out.add(node, (KG.argument, argument_node))
        out.add(
            argument_node,
            (KG.roleName, string(argument.role)),
            (KG.rank, integer(number)),
            (RDF.value, english(argument.text)),
        )
        if argument.function:
            out.add(argument_node, (KG.function, string(argument.function)))
        if argument.role in role_nodes:
            out.add(argument_node, (KG.role, role_nodes[argument.role]))
