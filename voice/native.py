"""Why a native library will not load. This module needs none itself."""

import re

NO_RUNTIME = (
    "Windows lacks the Microsoft Visual C++ runtime. "
    "Install it with: winget install Microsoft.VCRedist.2015+.x64"
)
# In the words of Python's importer, ctypes and cffi. Only what follows them is in the user's language.
_UNLOADED_DLL = re.compile(r"DLL load failed|Could not find module '.*\.dll'|cannot load library '.*\.dll'")


def missing_runtime(error: BaseException) -> str | None:
    """The cause and the cure, if this error or one that led to it is a DLL that would not load."""
    if isinstance(error, ImportError | OSError) and _UNLOADED_DLL.search(str(error)):
        return NO_RUNTIME
    return missing_runtime(error.__cause__) if error.__cause__ else None
