# Sourced by every script here. It moves to the checkout, and gives the script an empty folder
# outside it, $scratch, which is removed at the end.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
unset PYTHONPATH PYTHONDONTWRITEBYTECODE
python=$PWD/.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

# Only for downloads: a test that fails is never run again.
retry() {
    "$@" || { sleep 10 && "$@"; } || { sleep 30 && "$@"; }
}

# Installs those of the named Debian packages that are missing.
need() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>&1) == *"ok installed" ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    # Two stages may run at once, and take turns here.
    local apt=(flock /var/lock/pykine-ci apt-get -qq -o DPkg::Lock::Timeout=120)
    retry "${apt[@]}" update
    DEBIAN_FRONTEND=noninteractive retry "${apt[@]}" install -y --no-install-recommends \
        "${missing[@]}" >/dev/null
}

# What a compiler needs for csrc/python, besides the engine's own headers.
python_header_flags() {
    "$python" -c 'import numpy, sysconfig
print("-isystem", sysconfig.get_path("include"), "-isystem", numpy.get_include(),
      "-DPy_LIMITED_API=0x030B0000")'
}

# Copies the tree, with uncommitted changes and without anything built, to a new folder.
copy_tree() {
    mkdir "$1"
    git ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T - | tar -x -C "$1"
}

# Builds a copy of the tree in $scratch/$1, by the CC and CFLAGS of the environment.
build_copy() {
    copy_tree "$scratch/$1"
    (cd "$scratch/$1" && "$python" setup.py --quiet build_ext --inplace)
}

# Fails unless the demonstration's output, in the file $1, names this processor's widest vectors.
require_widest_vectors() {
    local lanes=2
    if grep -qw avx2 /proc/cpuinfo; then lanes=4; fi
    if grep -qw avx512vl /proc/cpuinfo; then lanes=8; fi
    grep -a "Vector path: .*, $lanes lanes" "$1" || fail "Not $lanes lanes: $(head -1 "$1")"
}

# The stages build the same sources many times over, in different folders.
need ccache
export PATH=/usr/lib/ccache:$PATH CCACHE_NOHASHDIR=1
