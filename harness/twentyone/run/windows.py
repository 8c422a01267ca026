"""The calls that only Windows has, and needs."""

import ctypes
import struct
import sys

assert sys.platform == "win32"

EXTENDED_LIMITS = 9
KILL_ON_CLOSE, NO_CRASH_DIALOG = 0x2000, 0x400
MAY_JOIN_A_JOB = 0x101  # PROCESS_SET_QUOTA and PROCESS_TERMINATE

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p


class Job:
    """Holds a process and all that it starts. Windows ends them if we end, however we do."""

    def __init__(self, pid: int) -> None:
        self._handle = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION with nothing but its flags.
        limits = struct.pack("16xI", KILL_ON_CLOSE | NO_CRASH_DIALOG)
        limits = limits.ljust(144 if sys.maxsize > 2**32 else 112, b"\0")
        _kernel.SetInformationJobObject(self._handle, EXTENDED_LIMITS, limits, len(limits))
        process = ctypes.c_void_p(_kernel.OpenProcess(MAY_JOIN_A_JOB, False, pid))
        _kernel.AssignProcessToJobObject(self._handle, process)
        _kernel.CloseHandle(process)

    def end(self) -> None:
        handle, self._handle = self._handle, ctypes.c_void_p()
        if handle:
            _kernel.TerminateJobObject(handle, 1)
            _kernel.CloseHandle(handle)


def in_code_page(path: str) -> str:
    """A name for an existing file that survives the local code page, if the disk keeps one."""
    if path.encode("mbcs", "replace").decode("mbcs") == path:
        return path
    short = ctypes.create_unicode_buffer(2**15)
    return short.value if _kernel.GetShortPathNameW(path, short, len(short)) else path
