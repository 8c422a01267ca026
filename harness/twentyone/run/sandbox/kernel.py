"""Raw calls into Linux, for what Python has no function for."""

import ctypes
import os

SET_SUBREAPER = 36
_libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: object) -> int:
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def adopt_orphans() -> None:
    """So they stay where their use is measured, and where the host notices them."""
    call("prctl", SET_SUBREAPER, 1, 0, 0, 0)
