"""Choose the C compiler: the machine's own if one works, and otherwise Zig's, from PyPI.

pip calls this module in place of setuptools' backend, which it only extends. Run as a script, it
prints what a build here needs from PyPI.
"""

import contextlib
import importlib.util
import os
import platform
import shlex
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from setuptools.build_meta import *  # noqa: F403

# isort: split
# Python 3.12 and later have no distutils, until setuptools has been imported and supplies its own.
from distutils.ccompiler import CCompiler, new_compiler
from distutils.sysconfig import customize_compiler, get_python_inc

ZIG = "ziglang~=0.17.1"  # its options change between minor versions
FLAG_VARIABLES = ("CFLAGS", "CPPFLAGS", "LDFLAGS")
TRIAL_PROGRAM = "#include <math.h>\ndouble trial(double x) { return sin(x); }\n"


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    require_python_headers()
    return [] if installed_compiler() else [ZIG]


get_requires_for_build_editable = get_requires_for_build_wheel


def choose_compiler() -> CCompiler:
    """Return the compiler for this build, or exit with the cure."""
    require_python_headers()
    if compiler := installed_compiler():
        return compiler
    if not importlib.util.find_spec("ziglang"):
        sys.exit(
            "pykine found no C compiler to use, and this kind of build cannot download one. "
            f'Run `pip install "{ZIG}"` first, or use pip without --no-build-isolation.'
        )
    return zig_compiler()


def require_python_headers() -> None:
    folders = [get_python_inc()]
    folders += [flag.removeprefix("-I") for flag in user_flags("CFLAGS", "CPPFLAGS")]
    for name in ("CPATH", "C_INCLUDE_PATH"):
        folders += os.environ.get(name, "").split(os.pathsep)
    if not any(os.path.isfile(os.path.join(folder, "Python.h")) for folder in folders):
        version = sysconfig.get_python_version()
        sys.exit(
            f"pykine needs Python's C headers, but Python.h is not in {folders[0]}. Install them: "
            f"`sudo apt install python{version}-dev` on Debian or Ubuntu, or "
            f"`sudo dnf install python{version}-devel` on Fedora. A Python from conda has them."
        )


def installed_compiler() -> CCompiler | None:
    """Return the first of this machine's compilers that works. None means that Zig is needed."""
    named = os.environ.get("CC", "").strip()
    if named == "zig":
        return None
    if sys.platform == "win32":  # not MinGW's GCC, which misaligns AVX vectors on the stack
        return first_that_works([pythons_compiler])
    commands = [named] if named else ["cc", "gcc", "clang"]
    compiler = first_that_works([pythons_compiler, *(partial(named_compiler, c) for c in commands)])
    if named and not compiler:
        sys.exit(
            f"The environment variable CC is {named!r}, which cannot build a small C program. "
            "Correct CC, or unset it, and pykine will find or download a compiler."
        )
    return compiler


def first_that_works(makers: list[Callable[[], CCompiler]]) -> CCompiler | None:
    for make in makers:
        if works(make):
            return make()
    # A wrong flag is no reason to download a compiler. The build will show the real complaint.
    if user_flags(*FLAG_VARIABLES):
        with without_user_flags():
            found = next(filter(works, makers), None)
        return found() if found else None
    return None


def works(make: Callable[[], CCompiler]) -> bool:
    """Try it, as a compiler can be a stub (macOS without Xcode), or lack the C library."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "trial.c")
        source.write_text(TRIAL_PROGRAM)
        try:
            compiler = make()
            objects = compiler.compile([str(source)], output_dir=folder)
            compiler.link_shared_lib(objects, "trial", folder, libraries=maths_library())
        except Exception:  # its class depends on the platform and the version of setuptools
            return False
        return Path(folder, compiler.library_filename("trial", "shared")).exists()


def pythons_compiler() -> CCompiler:
    """Return the compiler that built Python, or else CC, with Python's own flags."""
    compiler = new_compiler()
    customize_compiler(compiler)
    return compiler


def named_compiler(command: str) -> CCompiler:
    return gnu_style_compiler([command] if shutil.which(command) else shlex.split(command))


def zig_compiler() -> CCompiler:
    # Given a system by name, Zig uses its own C headers, and needs none from this machine.
    if sys.platform == "win32":
        system = "windows-gnu"
    elif sys.platform == "darwin":
        system = "macos"
    else:
        system = "linux-gnu.2.17" if platform.libc_ver()[0] == "glibc" else "linux-musl"
    command = [sys.executable, "-m", "ziglang", "cc", "-target", f"native-{system}"]
    # By default, Zig builds for this processor only, and spends a register on the frame pointer.
    command += ["-mcpu=baseline", "-fomit-frame-pointer", "-s"]
    if sys.platform == "linux":  # Debian's pyconfig.h includes another from here
        command += ["-idirafter", "/usr/include"]
    if sys.platform == "win32" and sys.maxsize > 2**32:  # older headers set it only for MSVC
        command += ["-DMS_WIN64="]
    return gnu_style_compiler(command)


def gnu_style_compiler(command: list[str]) -> CCompiler:
    """Return a compiler without Python's own flags, which may suit only the one that built it."""
    shared = (
        ["-shared", "-undefined", "dynamic_lookup"] if sys.platform == "darwin" else ["-shared"]
    )
    commands: dict[str, Any] = {
        "compiler_so": [*command, "-O2", "-DNDEBUG", "-fPIC", *user_flags("CFLAGS", "CPPFLAGS")],
        "linker_so": [*command, "-O2", *shared, *user_flags("CFLAGS", "LDFLAGS")],
    }
    compiler = new_compiler(compiler="unix")
    compiler.set_executables(**commands)
    return compiler


def maths_library() -> list[str]:
    return [] if sys.platform == "win32" else ["m"]


def user_flags(*variables: str) -> list[str]:
    text = " ".join(os.environ.get(name, "") for name in variables)
    return shlex.split(text.replace("\\", "/") if sys.platform == "win32" else text)


@contextlib.contextmanager
def without_user_flags() -> Iterator[None]:
    saved = {name: os.environ.pop(name) for name in FLAG_VARIABLES if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(saved)


if __name__ == "__main__":
    print(*get_requires_for_build_wheel())
