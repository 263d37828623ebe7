"""Tidewar plays tabletop naval rulesets by machine. `__init__.pyi` lists the public names."""

import lazy_loader

from tidewar._version import __version__ as __version__

# Names are imported on first use, so that `tidewar --help` need not wait for the engine.
__getattr__, _, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("env")  # It needs an extra, which `import *` and `help` must not ask for.


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
