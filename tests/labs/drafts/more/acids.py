"""Acid and base equilibria in water at 25 °C."""

KW = 1e-14


def ph(acid, base, pka):
    """Bisect the charge balance of a weak acid and a strong base, both in mol/L."""
    ka, low, high = 10**-pka, 0.0, 14.0
    for _ in range(40):
        middle = (low + high) / 2
        h = 10**-middle
        if h + base > KW / h + acid * ka / (ka + h):
            low = middle
        else:
            high = middle
    return middle
