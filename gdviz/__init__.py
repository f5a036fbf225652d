"""Interactive lessons from Markdown and Python.

The public names are listed in `gdviz/public.py`; add new ones there. They load on first use, so
that MkDocs, which imports this package for its plugin, never pays for NumPy.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gdviz.public import *  # noqa: F403
else:

    def __getattr__(name):
        names = vars(import_module("gdviz.public"))
        public = {key: value for key, value in names.items() if not key.startswith("_")}
        globals().update(public)
        if "ipykernel" in sys.modules:
            import_module("gdviz.lesson.drafting").join_jupyter()
        if name == "__all__":
            return sorted(public)
        if name not in public:
            raise AttributeError(f"module 'gdviz' has no attribute {name!r}")
        return public[name]

    def __dir__():
        return __getattr__("__all__")
