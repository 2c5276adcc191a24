"""Stands in for `python -m ziglang` under Wine, by running the same Zig's program for Linux.

zig.exe cannot compile there, because Wine 8 lacks the way of locking files that Zig uses.
This starts once for each C file, and imports are slow under Wine, so it has few.
"""

import _winapi
import os
import sys
import time


def for_linux(word: str) -> str:
    """Translate a path, which may follow -I or -L, and quote it for the shell."""
    start, colon, path = word.replace("\\", "/").partition(":/")
    if colon:
        start = f"{start[:-1]}{os.environ['WINEPREFIX']}/dosdevices/{start[-1].lower()}"
    return "'" + (start + colon + path).replace("'", "'\\''") + "'"


command = " ".join(map(for_linux, [os.environ["LINUX_ZIG"], *sys.argv[1:]]))
cache = for_linux(os.environ["ZIG_GLOBAL_CACHE_DIR"])
script = os.path.join(os.environ["TEMP"], f"zig-{os.urandom(8).hex()}")
with open(script, "w", encoding="utf-8", newline="\n") as file:
    file.write(f'ZIG_GLOBAL_CACHE_DIR={cache} {command} >"$0.output" 2>&1\n')
    file.write('echo $? >"$0.part" && mv "$0.part" "$0.status"\n')

# Wine can start a Linux program, but gives no handle to wait on, which subprocess would need.
line = f'/bin/sh -c "sh {for_linux(script)}"'
_winapi.CreateProcess(None, line, None, None, False, 0, None, None, None)
deadline = time.monotonic() + 300
while not os.path.exists(f"{script}.status"):
    if time.monotonic() > deadline:
        sys.exit(f"No answer from {command}")
    time.sleep(0.05)
with open(f"{script}.output", "rb") as output, open(f"{script}.status") as status:
    sys.stderr.buffer.write(output.read())
    sys.exit(int(status.read()))
