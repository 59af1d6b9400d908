# What `colab` and `newest` share. Sourcing it builds the wheel and moves to a temporary folder.
# With lesson numbers as arguments, as in `.ci/colab 03 13`, they run only those lessons.
set -euo pipefail
export CI=true OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PYDEVD_DISABLE_FILE_VALIDATION=1
# uv compiles nothing, so without a cache each kernel would compile its imports again.
unset PYTHONDONTWRITEBYTECODE
checkout=$(cd "$(dirname "$0")/.." && pwd)
read -ra numbers <<<"${*:-$(basename -a "$checkout"/notebooks/source/[0-9]*.md | cut -c 1-2 | xargs)}"
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
# A kernel or a setting of the user's own must not be found.
export JUPYTER_CONFIG_DIR=$outside/jupyter JUPYTER_DATA_DIR=$outside/jupyter IPYTHONDIR=$outside/ipython

step() { echo "[${SECONDS} s] $*"; }

step "Building the wheel"
python3 -m venv builder
builder/bin/pip install --quiet --disable-pip-version-check uv
PATH=$outside/venv/bin:$outside/builder/bin:$PATH
export VIRTUAL_ENV=$outside/venv
uv build --quiet --wheel --python builder/bin/python --out-dir . "$checkout"
wheel=$(echo "$outside"/rocteach-*.whl)
# The tests, without the package beside them.
cp -r "$checkout"/{tests,tools} .

run_tests() { python -m pytest -q --import-mode=importlib --disable-warnings "$@"; }

# Run the lessons afresh inside the installed package, in one language if it is named.
# Then check their outputs, and that the prose agrees with them.
run_lessons() {
    step "Running the lessons"
    echo "${numbers[@]}" | xargs -n 4 -P 2 python -m tools.build_notebooks ${1:+--lang "$1"} || return
    step "Checking what they printed"
    run_tests tests/lessons/test_{notebooks,prose_numbers,tutorial_figures}.py \
        -k "($(printf '%s_ or ' "${numbers[@]}")tutorial_figures)${1:+ and -$1]}"
}
