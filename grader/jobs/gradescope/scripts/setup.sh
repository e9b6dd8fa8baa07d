#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Its own runner needs the system's python3, so ours
# goes beside it.
set -euo pipefail
umask 022 # student code runs as another user, who must be able to read the libraries

source=$(cd "$(dirname "$0")" && pwd)
[ -d "$source/course" ] || source=/autograder/source
home=/opt/exercise-grader
wanted=$(cat "$source/python-version") # the instructor's
export DEBIAN_FRONTEND=noninteractive OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
export UV_PYTHON_INSTALL_DIR=$home/pythons XDG_CACHE_HOME=$home/cache
mkdir -p "$home"

apt_install() {
  apt-get update && apt-get install -y --no-install-recommends "$@"
}

# Ubuntu 22.04's python3.11 is a release candidate, and a Python within root's home is closed to other users.
is_fit() {
  "$1" -I -c '
import os, sys
assert sys.version_info >= (3, 11) and sys.version_info.releaselevel == "final"
os.setgroups([]); os.setgid(65534); os.setuid(65534)
open(os.__file__).close()
import ensurepip' 2>/dev/null
}

install_with() {
  is_fit "$1" && echo "Installing with $1" && "$1" -m venv --clear "$home/venv" &&
    "$home/venv/bin/python" -m pip install --quiet --no-cache-dir --prefer-binary \
      -c "$source/constraints.txt" -r "$source/requirements.txt" "$source"/*.whl
}

with_an_existing_python() {
  local python
  for python in $(type -ap "python$wanted" python3 python3.{11..20} | xargs -r realpath | awk '!seen[$0]++'); do
    install_with "$python" && return
  done
  return 1
}

with_the_distributions_python() {
  apt_install "python$wanted-venv" && install_with "/usr/bin/python$wanted"
}

with_a_python_from_uv() {
  { python3 -m pip --version || apt_install python3-pip; } &&
    python3 -m pip install --quiet --no-cache-dir --target "$home/uv" 'uv>=0.8' &&
    "$home/uv/bin/uv" python install --no-bin "$wanted" &&
    install_with "$("$home/uv/bin/uv" python find --managed-python "$wanted")"
}

/sbin/ldconfig -p | grep libseccomp.so.2 >/dev/null || apt_install libseccomp2
with_an_existing_python || with_the_distributions_python || with_a_python_from_uv || {
  echo "Python $wanted and the libraries of requirements.txt could not be installed; the cause is above." >&2
  exit 1
}

# A course that cannot run here stops the build, and not each student's submission.
"$home/venv/bin/python" -I -m grader.jobs.gradescope.run check "$source"
