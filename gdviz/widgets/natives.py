"""The JavaScript that stands in for each of the kit's primitives."""

from functools import cache
from pathlib import Path

from gdviz.kit import primitives

BUNDLES = Path(__file__).parents[1] / "web" / "dist" / "primitives"


@cache
def natives() -> dict[object, str]:
    """Map each primitive to an expression for its twin, which is bundled under the same name."""
    return {
        getattr(primitives, path.stem): path.read_text(encoding="utf-8")
        for path in sorted(BUNDLES.glob("*.js"))
    }
