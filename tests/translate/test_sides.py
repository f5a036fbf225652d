"""A portable test really does run on the side that its name gives."""

import pytest


@pytest.mark.portable
def test_the_side_is_the_one_named(side):
    # Only Python can tell 2 from 2.0.
    assert repr(2) == ("2" if side == "python" else "2.0")
