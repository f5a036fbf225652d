"""NumPy would drop an imaginary part with only a warning. No translated value has one."""

import numpy as np
import pytest

import gdviz as gd


def test_a_complex_number_is_drawn_only_if_it_is_real():
    assert gd.dots([0, 1], np.fft.ifft(np.fft.fft([3, 0.1]))).ys == pytest.approx([3, 0.1])
    with pytest.raises(ValueError, match=r"give its \.real"):
        gd.dots([0], np.array([1 + 1j]))
