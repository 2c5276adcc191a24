"""Windows has no process group to kill. A job does the same, and is set up from inside."""

from __future__ import annotations

import ctypes
import struct
import sys

_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE = 0x2000
_NO_CRASH_DIALOG = 0x400
_FLAGS_OFFSET = 16  # in JOBOBJECT_EXTENDED_LIMIT_INFORMATION
_LIMITS_SIZE = 144 if sys.maxsize > 2**32 else 112


def end_children_with_this_process() -> None:
    """The job's only handle stays open here, so Windows closes it however this process ends."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = ctypes.create_string_buffer(_LIMITS_SIZE)
        struct.pack_into("I", limits, _FLAGS_OFFSET, _KILL_ON_CLOSE | _NO_CRASH_DIALOG)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, _LIMITS_SIZE)
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
