"""The constraints of kg/shapes.ttl as SPARQL queries, for graphs too large for a SHACL engine."""

from importlib.resources import files

from rdflib import RDF, SH, Graph

_NOT_CONSTRAINTS = (RDF.type, SH.path)


def shapes():
    return Graph().parse(data=files("kg").joinpath("shapes.ttl").read_text(), format="turtle")


def violation_queries():
    """Yield a query for each constraint and target, which gives a node that breaks it."""
    graph = shapes()
    for shape in graph.subjects(RDF.type, SH.NodeShape):
        assert set(graph.predicates(shape)) <= {RDF.type, SH.targetClass, SH.targetObjectsOf, SH.property}
        targets = [f"?node a {kind.n3()}" for kind in graph.objects(shape, SH.targetClass)]
        targets += [f"[] {predicate.n3()} ?node" for predicate in graph.objects(shape, SH.targetObjectsOf)]
        for own in graph.objects(shape, SH.property):
            path = graph.value(own, SH.path)
            steps = "/".join(step.n3() for step in list(graph.items(path)) or [path])
            for name, value in graph.predicate_objects(own):
                for target in targets if name not in _NOT_CONSTRAINTS else ():
                    yield f"SELECT ?node {{ {target} . {_breaking(graph, steps, name, value)} }} LIMIT 1"


def _breaking(graph, path, name, value):
    def at_least(count):
        order = " && ".join(f"!sameTerm(?v{i}, ?v{j})" for i in range(count) for j in range(i))
        return f"?node {path} {', '.join(f'?v{i}' for i in range(count))} FILTER({order or 'true'})"

    each = f"?node {path} ?value"
    return {
        SH.minCount: lambda: f"FILTER NOT EXISTS {{ {at_least(int(value))} }}",
        SH.maxCount: lambda: at_least(int(value) + 1),
        SH.datatype: lambda: f"{each} FILTER(!isLiteral(?value) || DATATYPE(?value) != {value.n3()})",
        SH["class"]: lambda: f"{each} FILTER NOT EXISTS {{ ?value a {value.n3()} }}",
        SH["in"]: lambda: f"{each} FILTER(?value NOT IN ({', '.join(item.n3() for item in graph.items(value))}))",
    }[name]()


def violations(store):
    return {str(row["node"]): query for query in violation_queries() for row in store.query(query)}
