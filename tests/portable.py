"""Checks in the portable subset, for tests that also run in Node."""

import numpy as np


def close(actual, expected, rel=1e-9, abs=0.0):
    error = np.abs(np.asarray(actual) - np.asarray(expected))
    return bool(np.all(error <= abs + rel * np.abs(np.asarray(expected))))


def refusal(action):
    """Return the message of the ValueError that `action` must raise."""
    message = None
    try:
        action()
    except ValueError as error:
        message = str(error)
    assert message is not None, "it was not refused"
    return message
