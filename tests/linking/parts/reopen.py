"""Opens a library, uses it and closes it, three times over."""

import ctypes
import sys
from pathlib import Path

for scale in (1, 2, 3):
    library = ctypes.CDLL(sys.argv[1])
    library.total.restype = ctypes.c_long
    print(library.total(scale))
    assert ctypes.CDLL(None).dlclose(ctypes.c_void_p(library._handle)) == 0
    assert Path(sys.argv[1]).name not in Path("/proc/self/maps").read_text(errors="replace")
