"""Tidewar plays tabletop naval rulesets by machine. `__init__.pyi` lists the public names."""

import lazy_loader

from tidewar._version import __version__ as __version__

# Names are imported on first use, so that `tidewar --help` need not wait for the engine.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
