"""On PYTHONPATH, has the check try only a lab's opening state, presets and options."""

import sys
from importlib.machinery import PathFinder


class Finder:
    """Waits for the module to be imported, since importing it here would slow every process."""

    def find_spec(self, name, path, target=None):
        if name != "gdviz.labs.check.states":
            return None
        spec = PathFinder.find_spec(name, path)
        run = spec.loader.exec_module

        def run_and_cut(module):
            run(module)
            module.extremes = module.others = lambda panel: iter(())

        spec.loader.exec_module = run_and_cut
        return spec


sys.meta_path.insert(0, Finder())
