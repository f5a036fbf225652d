"""The few values that are followed from where they are given to where they are read."""

#: Stands for any other value, or for several.
OPEN = ...
#: What a field holds before any code has been seen to assign it. Meanwhile it passes for None.
UNSEEN: object = frozenset()
#: By how they are written in JavaScript.
FOLLOWED: dict[str, object] = {
    "null": None,
    "false": False,
    "true": True,
    '""': "",
    "undefined": UNSEEN,
}


def followed(value: object) -> object:
    """Return `value` if it is one of the few, or else `OPEN`."""
    return value if any(value is each for each in FOLLOWED.values()) else OPEN


def common(one: object, other: object) -> object:
    """Return what is known of something that is given both of these."""
    if one is UNSEEN:
        return other
    return one if other is one or other is UNSEEN else OPEN
