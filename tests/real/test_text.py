import pytest

from kg.evaluation import roles, wsd
from kg.evaluation.task import Options

pytestmark = pytest.mark.real

NATURE = """Botanists count many kinds of plants in the rainforest, and many animals too. Most species of these animals
live nowhere else on Earth."""
INDUSTRY = """The company has widened its product range, and now builds plants for manufacturing. Its systems carry
sand, lime and molten metal."""


@pytest.mark.parametrize("method", ["resnik", "pagerank", "combined"])
def test_plants(real, method):
    found = [
        word.synset for text in (NATURE, INDUSTRY) for word in real.disambiguate(text, method) if word.lemma == "plant"
    ]
    assert found == ["plant.n.02", "plant.n.01"]


def test_a_pike_that_is_caught_is_a_fish(real):
    (pike,) = [
        word for word in real.disambiguate("We caught a pike that afternoon.", "thesaurus") if word.lemma == "pike"
    ]
    assert "fish" in real.synset(pike.synset).definition


def test_phrases(real):
    words = real.disambiguate(
        "She left it out, ate two hot dogs in New York, and took the well-known road to the shop."
    )
    assert {"leave out", "hot dog", "new york", "well-known", "road"} <= {word.lemma for word in words}


@pytest.mark.parametrize(
    "text",
    [
        "Yesterday Tom chased Jerry.",
        "Yesterday Jerry was chased by Tom.",
        "Tom chased Jerry yesterday.",
        "Jerry was chased yesterday by Tom.",
    ],
)
def test_the_same_roles_in_any_form(real, text):
    (verb,) = real.roles(text)
    assert {own.role: own.text.lower() for own in verb.arguments} == {
        "ARG0": "tom",
        "ARG1": "jerry",
        "ARGM-TMP": "yesterday",
    }


def test_all_words(real, third_party):
    least = {"first": 65.35, "disjunct": 66, "pagerank": 67, "maxent": 69.5, "combined": 71.5}
    rows = wsd.evaluate(real, Options([third_party("wsd-all-words")], methods=list(least)))
    assert [row["method"] for row in rows if row["f1"] >= least[row["method"]] and row["cases"] == 4587] == list(least)


def test_held_out_roles(real):
    ours, baseline = roles.evaluate(real, Options())
    assert ours["f1"] >= 75 > baseline["f1"]


@pytest.mark.browser
def test_pasted_text_comes_back_annotated(real_url, page):
    from playwright.sync_api import expect

    page.goto(f"{real_url}/annotate")
    page.get_by_label("Text").fill("Jerry was chased by the cat.")
    page.get_by_role("button", name="Annotate").click(timeout=60_000)
    expect(page.locator("main")).to_contain_text("cat.n.01")
    page.get_by_role("link", name="chase.01").first.click()
    expect(page.locator("h1")).to_contain_text("chase.01")


def test_thematic_roles_have_todays_names(real):
    assert real.roles("The storm broke the window.")[0].arguments[1].verbnet_roles == ("Patient",)


def test_a_noun_that_only_looks_plural_keeps_its_lemma(real):
    assert {"species", "clothes"} <= {own.lemma for own in real.disambiguate("These species never wear clothes.")}


def test_one_other_word_does_not_outweigh_the_usual_sense(real):
    assert [own.synset for own in real.disambiguate("shoes for women")] == ["shoe.n.01", "woman.n.01"]
