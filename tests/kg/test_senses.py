import pytest

import kg

DEPART, BEQUEATH, EXIT, FORGET = (f"leave%2:01:0{i}::" for i in range(4))


def test_senses(kb):
    senses = kb.senses("left", "v")
    assert [(s.key, s.number, s.tag_count) for s in senses] == [
        (DEPART, 1, 7),
        (BEQUEATH, 2, 2),
        (EXIT, 3, 0),
        (FORGET, 4, 0),
    ]
    assert senses[0].frames == ("Somebody ----", "Somebody ---- something")
    assert senses[2].frames == ("Somebody ----",)
    assert senses[0].groups == ("ontonotes:leave.01", "wordnet:leave.01")
    assert [s.lemma for s in kb.senses("turkey")] == ["turkey", "Turkey"]


def test_groups_say_where_they_came_from(kb):
    groups = kb.senses("leave", "v", "group")
    assert [(g.name, g.source, g.sense_keys, g.framesets) for g in groups] == [
        ("ontonotes:leave.01", "verbnet-3.3", (DEPART,), ("leave.01",)),
        ("wordnet:leave.01", "wordnet-3.0", (DEPART, EXIT), ("leave.01",)),
        ("ontonotes:leave.02", "verbnet-3.3", (BEQUEATH,), ("leave.02",)),
        (FORGET, "ungrouped", (FORGET,), ()),
    ]
    assert [(link.verbnet_class, link.source) for link in groups[0].links] == [("leave-51.2-1", "groupings")]


@pytest.mark.parametrize(
    ("verb", "kind"), [("run", "member with several groupings"), ("depart", "grouping of another verb")]
)
def test_unsound_members_give_no_group(kb, verb, kind):
    assert [sense.groups for sense in kb.senses(verb, "v")] == [()]
    assert kind in [problem.kind for problem in kb.report("groupings")]


def test_framesets_of_a_word(kb):
    framesets = kb.senses("leaves", level="frameset")
    assert [(f.name, f.sense_keys) for f in framesets] == [("leave.01", (DEPART, EXIT)), ("leave.02", (BEQUEATH,))]
    assert [f.name for f in kb.senses("leave out", level="frameset")] == ["leave.03"]
    assert kb.senses("leave", "n", "frameset") == []


def test_frameset(kb):
    frameset = kb.frameset("Leave.01")
    assert frameset == kb.frameset(frameset.iri)
    assert [(role.name, role.description) for role in frameset.roles] == [("ARG0", "goer"), ("ARG1", "place")]
    assert frameset.roles[0].verbnet_roles[0].role == "Theme"
    assert (frameset.frequency, frameset.verbnet_classes, frameset.notes) == (3, ("leave-51.2",), ("Two meanings.",))
    (example,) = frameset.examples
    assert (example.text, example.inflection) == ("The goose left the pond at noon.", "tense=past")
    assert [argument.role for argument in example.arguments] == ["ARG0", "rel", "ARG1", "ARGM-TMP"]
    with pytest.raises(kg.NotFound, match=r"leave\.01, leave\.02"):
        kb.frameset("leave.09")


def test_a_roleset_defined_twice_loads_twice(kb):
    assert (kb.frameset("co-author.01").definition, kb.frameset("coauthor.01").definition) == ("first", "second")
    assert [row["description"] for row in kb.query("roles", frameset="coauthor.01")] == ["text", "topic"]


def test_reports_name_file_and_line(kb):
    problems = {(p.kind, p.where, p.detail) for name in ("propbank-1.0", "verbnet-3.3") for p in kb.report(name)}
    assert problems == {
        ("id defined twice", "frames/coauthor.xml, line 2", "co-author.01, loaded as coauthor.01"),
        ("instance of an unknown roleset", "prop.txt, line 5", "fly.01"),
        ("VerbNet class not found", "frames/leave.xml, line 9", "99.9"),
        ("sense key not in WordNet", "leave-51.2.xml, line 3", "deprat%2:01:00"),
    }
