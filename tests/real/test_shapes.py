import pytest

from tests.support.shapes import violations

pytestmark = pytest.mark.real


def test_the_whole_graph_has_the_shapes(real):
    assert violations(real.snapshot.store) == {}
