"""Build the extension: every C file once, and each lane kernel again per vector width."""

import os
import re
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

from build_backend import choose_compiler, maths_library

# csrc/web is the host for WebAssembly, which `make wasm` builds.
SOURCES = sorted(path for path in Path("csrc").rglob("*.c") if path.parent.name != "web")

# Fused multiply-adds would change a frame loop's bits; errno would keep sqrt from being inlined.
GNU_FLAGS = ["-std=c11", "-O3", "-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden"]
GNU_FLAGS += ["-Wall", "-Wextra"]
if "CFLAGS" not in os.environ:  # Python's own flags add debug data, which is slow to build
    GNU_FLAGS.append("-g0")
if "-fsanitize" in os.environ.get("CFLAGS", ""):  # at -O3, that build takes many minutes
    GNU_FLAGS.append("-O1")
# With AVX2, GCC copies a vector in two halves, and the next read of it waits some twenty cycles.
WHOLE_COPIES = "-mmove-max=256"  # known to GCC 12 and later
MSVC_FLAGS = ["/std:c11", "/O2", "/fp:precise"]


def vector_widths() -> dict[int, list[str]]:
    """Return the widths above 1 that the target can have, with the flags of each."""
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    widest = 8 if re.search("x86_64|amd64", target) and "arm64" not in target else 2
    table = Path("csrc/kine/core/widths.h").read_text("utf-8")
    rows = re.findall(r'ROW\((\d+), "[^"]*", "([^"]*)"', table)
    return {int(width): flags.split() for width, flags in rows if 1 < int(width) <= widest}


def containing(text: str) -> list[Path]:
    return [source for source in SOURCES if text in source.read_text("utf-8")]


def accepts(command: list[str], flag: str) -> bool:
    trial = [*command, flag, "-E", "-x", "c", os.devnull]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0


class BuildWidths(build_ext):
    """Compile in parallel, and link."""

    def build_extension(self, ext: Extension) -> None:
        compiler = choose_compiler()
        msvc = compiler.compiler_type == "msvc"
        widths = {} if msvc else vector_widths()
        flags = MSVC_FLAGS if msvc else GNU_FLAGS
        # Zig would leave its cache in the home folder.
        os.environ.setdefault("ZIG_GLOBAL_CACHE_DIR", os.path.abspath(f"{self.build_temp}/zig"))
        if 4 in widths and sys.platform != "win32" and accepts(compiler.compiler_so, WHOLE_COPIES):
            widths[4].append(WHOLE_COPIES)

        # The kernels take longest. They go first, so that no core waits for one at the end.
        kernels = containing("KINE_KERNEL(")
        jobs = [(source, width) for source in kernels for width in (*widths, 1)]
        jobs += [(source, 1) for source in SOURCES if source not in kernels]
        # Beside a wider one, a kernel's width 1 runs only in tests, unless its file has more in it.
        spare = set(kernels) - set(containing("#if KINE_WIDTH == 1")) if widths else set()

        def compile_one(job: tuple[Path, int]) -> str:
            source, width = job
            macros = [("KINE_WIDTH", str(width)), ("KINE_MAX_WIDTH", str(max(widths, default=1)))]
            return compiler.compile(
                [str(source)],
                output_dir=os.path.join(self.build_temp, f"width{width}"),
                macros=ext.define_macros + macros,
                include_dirs=ext.include_dirs + self.include_dirs,
                extra_postargs=flags + widths.get(width, ["-O1"] if source in spare else []),
            )[0]

        # setuptools sets MSVC up on first use, which is not safe from several threads.
        with ThreadPoolExecutor(1 if msvc else os.cpu_count()) as pool:
            objects = list(pool.map(compile_one, jobs))
        # python3.dll is the stable ABI, which every later Python on Windows has too.
        python = ["python3"] if sys.platform == "win32" else []
        compiler.link_shared_object(
            objects,
            self.get_ext_fullpath(ext.name),
            libraries=python + maths_library(),
            library_dirs=[folder for folder in self.library_dirs if os.path.isdir(folder)],
            export_symbols=self.get_export_symbols(ext),
            build_temp=self.build_temp,
        )


setup(
    ext_modules=[
        Extension(
            "pykine._core",
            sources=[source.as_posix() for source in SOURCES],
            include_dirs=["csrc", numpy.get_include()],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildWidths},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
