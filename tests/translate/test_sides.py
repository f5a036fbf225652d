"""A portable test really does run on the side that its name gives."""

import pytest

from gdviz.kit.primitives import to_json


@pytest.mark.portable
def test_the_side_is_the_one_named(side):
    # JavaScript's JSON cannot tell 2 from 2.0.
    assert to_json(2.0) == ("2.0" if side == "python" else "2")
