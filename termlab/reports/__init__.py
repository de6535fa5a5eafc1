"""Reports: the notebooks, run on a project and written as HTML.

The names in `__init__.pyi` are imported on first use, so that a kernel can start before the rest.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
