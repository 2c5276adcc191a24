"""Stands in for `python -m ziglang` under Wine, by running the same Zig's program for Linux.

zig.exe cannot run there, because Wine 8 lacks the way of locking files that Zig uses.
"""

import _winapi
import os
import re
import shlex
import sys
import tempfile
import time
from pathlib import Path


def for_linux(text: str) -> str:
    if found := re.fullmatch(r"(-[IL])?([A-Za-z]:)(.*)", text):
        option, drive, path = found.groups("")
        text = f"{option}{os.environ['WINEPREFIX']}/dosdevices/{drive.lower()}{path}"
    return text.replace("\\", "/")


command = [os.environ["LINUX_ZIG"], *map(for_linux, sys.argv[1:])]
cache = for_linux(os.environ["ZIG_GLOBAL_CACHE_DIR"])
folder = Path(tempfile.mkdtemp())
(folder / "script").write_bytes(
    f"""ZIG_GLOBAL_CACHE_DIR={shlex.quote(cache)} {shlex.join(command)} >"$0.output" 2>&1
    echo $? >"$0.part" && mv "$0.part" "$0.status"
    """.encode()
)
# Wine can start a Linux program, but gives no handle to wait on, which subprocess would need.
line = f'/bin/sh "{for_linux(str(folder))}/script"'
_winapi.CreateProcess(None, line, None, None, False, 0, None, None, None)
deadline = time.monotonic() + 600
while not (folder / "script.status").exists():
    if time.monotonic() > deadline:
        sys.exit(f"No answer from {shlex.join(command)}")
    time.sleep(0.05)
sys.stderr.buffer.write((folder / "script.output").read_bytes())
sys.exit(int((folder / "script.status").read_text()))
