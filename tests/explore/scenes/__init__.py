"""One module for each explorer, read by the Python tests, the browser tests and the benchmark.

`make()` builds the explorer as its lesson does. `must_show(explorer)` lists the texts that the
picture has to hold, worked out from the controls alone and without the package's metrics.
"""

from importlib import import_module
from pkgutil import iter_modules

NAMES = [module.name for module in iter_modules(__path__)]


def scene(name):
    return import_module(f"{__name__}.{name}")
