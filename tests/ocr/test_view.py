import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docparse.ocr.view import View, mapped_points


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.floats(-180, 180), st.floats(0.2, 3), st.integers(20, 180), st.integers(20, 80))
def test_a_spot_in_any_view_leads_back_to_its_place_in_the_source(degrees, zoom, x, y):
    source = np.zeros((101, 203), np.uint8)
    source[y - 8 : y + 8, x - 8 : x + 8] = 255
    view = View.of(source).turned(degrees).scaled(zoom)
    rows, columns = np.indices(view.pixels.shape) + 0.5
    centre = [np.average(axis, weights=view.pixels) for axis in (columns, rows)]
    assert mapped_points(view.to_source, [centre])[0] == pytest.approx([x, y], abs=0.6)
