# shellcheck shell=bash
# Sets up Python and CMake for the examples that are code.

# These follow `python3` into a virtual environment, which then needs no copy of them.
python_commands() {
    program "$MANUAL_SCRATCH/bin/pytest" python3 -P -m pytest
    program "$MANUAL_SCRATCH/bin/pip" python3 -P -m pip
    PATH=$MANUAL_SCRATCH/bin:$PATH
}

python_client() {
    python_commands
    export PYTHONPATH=$MANUAL_SOURCE/cli/python PYTEST_PLUGINS=reprise.pytest_plugin
}

# pip gets a copy of the package, because it writes into that folder. It uses no network.
offline_pip() {
    python_commands
    unset PYTHONPATH PYTEST_PLUGINS
    mkdir cli
    cp -r "$MANUAL_SOURCE/cli/python" cli
    # pip reads the last of these the wrong way round: 0 turns the isolation off.
    export PIP_NO_INDEX=1 PIP_REQUIRE_VIRTUALENV=1 PIP_NO_BUILD_ISOLATION=0
}

venv() {
    offline_pip
    python3 -m venv --system-site-packages --without-pip .venv
    # shellcheck disable=SC1091 # It has just been made.
    source .venv/bin/activate
}

# cmake_project [LINE...] builds a project with these lines, and after them the example.
cmake_project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(Example CXX)' "$@" 'include(example.cmake)' \
        >CMakeLists.txt
    cmake -G Ninja -B build -DCMAKE_PREFIX_PATH="$MANUAL_BUILD"
    cmake --build build --parallel 2
}

imported() {
    echo "add_$1($2 $3 IMPORTED)"
    echo "set_target_properties($2 PROPERTIES IMPORTED_LOCATION $MANUAL_BUILD/$4)"
}

run_with_ctest() {
    cmake_project "$(imported executable shop '' bin/order-desk)" \
        "$(imported library shop-plugin MODULE lib/reprise/order-desk-plugin.so)"
    ctest --test-dir build --no-tests=error --output-on-failure
}

link_static_probe() {
    save main.cpp 'int main() {}'
    cmake_project 'find_package(Qt6 REQUIRED COMPONENTS Widgets Quick)' 'add_executable(my-app main.cpp)'
    grep --count reprise_link_probe build/my-app
}

build_and_load_plugin() {
    save shop.h 'struct Shop { void loadSamples() {} bool isSaving() { return false; } };
inline Shop shop() { return {}; }'
    cmake_project "$(imported executable shop '' bin/order-desk)"
    serve reprise launch --fresh --plugin build/libshop-plugin.so -- order-desk
    tool session | jq -e '.plugins[0] | .name == "shop" and (has("error") | not)'
}

build_and_run_cpp_tests() {
    cmake_project
    save reprise.json "{\"app\": {\"command\": [\"order-desk\"],
        \"plugins\": [\"$MANUAL_BUILD/lib/reprise/order-desk-plugin.so\"]}}"
    REPRISE_USER_MANAGER=manager REPRISE_SECRET_MANAGER=paperclip \
        REPRISE_USER_CLERK=clerk REPRISE_SECRET_CLERK=rubberband build/shop-tests | tee report
    grep ' 1 passed | 0 failed' report
}

compile_step() {
    printf '%s\n' '#include "formats/steps/base/kind.h"' 'namespace reprise::steps {' "#include \"$1\"" '}' |
        "${CXX:-c++}" -std=c++20 -fsyntax-only -I "$MANUAL_SOURCE" -I . -x c++ -
}

expect_wrong_total() {
    sed -i 's/17\.64/17.65/' test_cart.py
    save reprise.json '{"stepTimeout": 2000}'
    # The runner's trap would see the exit code twice: in this function, and as its result.
    pytest --reprise-app order-desk test_cart.py || return
}
